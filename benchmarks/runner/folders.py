"""Files and folders of the work folder, whose names come from the catalog and are not trusted."""

import fcntl
import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.runner.failures import RunError


def safe_name(text: str) -> str:
    """One plain path component, which keeps the end of the text and so a file's extension."""
    return re.sub(r"[^\w.+-]|^\.", "_", text[-100:], flags=re.ASCII) or "_"


def inside(folder: Path, name: str) -> Path:
    """The path of `name` in the folder, unless `..`, a root or a link leads out of it."""
    root = Path(os.path.realpath(folder))
    if "\0" in name or root not in (path := Path(os.path.realpath(root / name))).parents:
        raise RunError(f"the file name {name!r} leads outside the work folder")
    return path


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes other runners that share the work folder wait before they touch `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f"{path.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def content_hash(path: Path) -> str:
    """The SHA-256 of a file; of a folder, that of its files' hashes and names."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        listing = "".join(f"{content_hash(file)}  {file.relative_to(path)}\n" for file in files)
        return hashlib.sha256(os.fsencode(listing)).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
