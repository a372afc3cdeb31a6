"""Finds or downloads the file behind a model's or an input's `source`, and checks it."""

import hashlib
import http.client
import shutil
import time
import urllib.parse
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.runner.environments import Environment
from benchmarks.runner.failures import RunError
from benchmarks.runner.folders import content_hash, locked, safe_name

SILENCE_SECONDS = 60
RETRY_PAUSES = (1, 4)

# Finds a package without importing it, so that its own dependencies need not be installed.
_FIND_PACKAGE = """
import importlib.util, sys
spec = importlib.util.find_spec(sys.argv[1])
print(*spec.submodule_search_locations) if spec else sys.exit("no such Python package")
"""


class Source(NamedTuple):
    path: Path
    hash: str


class Sources:
    """Fetches and hashes each source once, and remembers a failure as well."""

    def __init__(self, downloads: Path, search_folders: Sequence[Path]) -> None:
        self._downloads = downloads
        self._search_folders = search_folders
        self._known: dict[tuple[str, str, str], Source | str] = {}

    def get(self, source: str, checksum: str, environment: Environment) -> Source:
        checksum = checksum.lower().removeprefix("sha256:")
        key = (source, checksum, environment.toolchain if source.startswith("package:") else "")
        if key not in self._known:
            try:
                self._known[key] = self._get(source, checksum, environment)
            except (RunError, OSError, ValueError, http.client.HTTPException) as error:
                self._known[key] = f"{source}: {error}"
        if isinstance(found := self._known[key], str):
            raise RunError(found)
        return found

    def _get(self, source: str, checksum: str, environment: Environment) -> Source:
        url = urllib.parse.urlsplit(source)
        match url.scheme:
            case "http" | "https":
                return self._cached(source, checksum)
            case "file":
                if url.netloc not in ("", "localhost"):
                    raise RunError("a file: URL names no host; write file:///PATH or just PATH")
                path = self._local(urllib.parse.unquote(url.path))
            case "package":
                package, _, name = url.path.partition("/")
                path = Path(environment.ask(["python3", "-c", _FIND_PACKAGE, package]), name)
            case scheme if "://" in source:
                raise RunError(f"cannot fetch {scheme}: URLs. Set `fetch: false` if the tool can")
            case _:
                path = self._local(source)
        return Source(path, _checked_hash(path, checksum))

    def _local(self, name: str) -> Path:
        paths = dict.fromkeys((folder / name).absolute() for folder in self._search_folders)
        for path in paths:
            if path.is_file() or path.is_dir():
                return path
        raise RunError(f"no such file; looked for {' and '.join(map(str, paths))}")

    def _cached(self, url: str, checksum: str) -> Source:
        folder = self._downloads / hashlib.sha256(f"{url} {checksum}".encode()).hexdigest()
        # Tools tell a model's format by its file's name.
        name = urllib.parse.unquote(urllib.parse.urlsplit(url).path).rpartition("/")[2]
        path = folder / safe_name(name)
        with locked(folder):
            if path.is_file() and checksum in ("", digest := content_hash(path)):
                return Source(path, digest)
            folder.mkdir(exist_ok=True)
            draft = folder / ".part"
            try:
                _download_patiently(url, draft)
                digest = _checked_hash(draft, checksum)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return Source(path, digest)


def _checked_hash(path: Path, checksum: str) -> str:
    digest = content_hash(path)
    if checksum and digest != checksum:
        raise RunError(f"the checksum is {digest}, but the catalog expects {checksum}")
    return digest


def _download_patiently(url: str, path: Path) -> None:
    for pause in RETRY_PAUSES:
        try:
            return _download(url, path)
        except (ConnectionResetError, TimeoutError):
            time.sleep(pause)
        except urllib.request.HTTPError as error:
            if error.code < 500 and error.code != 429:
                raise
            time.sleep(pause)
    return _download(url, path)


def _download(url: str, path: Path) -> None:
    quoted = urllib.parse.quote(url, safe="%/:?#[]@!$&'()*+,;=")
    request = urllib.request.Request(quoted, headers={"User-Agent": "benchgrid"})
    with urllib.request.urlopen(request, timeout=SILENCE_SECONDS) as reply, path.open("wb") as file:
        shutil.copyfileobj(reply, file)
        # Reading in pieces ends without an error when the connection drops.
        if getattr(reply, "length", None):
            raise ConnectionResetError(f"the download ended {reply.length} bytes short")
