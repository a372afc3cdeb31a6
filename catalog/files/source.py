"""A file to import, from disk or from an upload."""

from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from catalog.core.problems import BenchgridError

if TYPE_CHECKING:
    from django.core.files.uploadedfile import UploadedFile

MAX_FILE_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Source:
    name: str
    """What messages call the file. Its suffix tells the format, and its stem the origin."""
    content: bytes
    folder: Path | None = None
    """Where its includes are found. An upload has none, so it can include only built-ins."""
    kind: str = ""
    """For a table: the kind of entry that the user says it holds."""

    def __post_init__(self) -> None:
        if len(self.content) > MAX_FILE_BYTES:
            raise BenchgridError(f"{self.name}: is larger than {MAX_FILE_BYTES // 2**20} MiB")

    @classmethod
    def at(cls, path: Path | str, *, kind: str = "") -> "Source":
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(MAX_FILE_BYTES + 1), Path(path).parent, kind)
        except OSError as error:
            raise BenchgridError(f"{path}: {error.strerror}") from None

    @classmethod
    def uploaded(cls, file: "UploadedFile", kind: str = "") -> "Source":
        return cls(file.name or "upload", file.read(MAX_FILE_BYTES + 1), kind=kind)

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        return self._decoded().unicode_markup if self.content else ""

    def encode(self, text: str) -> bytes:
        """Other text in this file's encoding, with its byte order mark."""
        encoding = self._decoded().original_encoding or "utf-8"
        mark = "\ufeff".encode(encoding, "ignore")
        return (mark if self.content.startswith(mark) else b"") + text.encode(encoding)

    def _decoded(self) -> Any:
        from bs4.dammit import UnicodeDammit

        return UnicodeDammit(self.content, user_encodings=["utf-8", "windows-1252"])
