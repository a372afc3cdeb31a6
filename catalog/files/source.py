"""A file to import, from disk or from an upload."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from catalog.core.problems import BenchgridError

MAX_FILE_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Source:
    name: str
    """What messages call the file. Its suffix tells the format, and its stem the origin."""
    content: bytes
    folder: Path | None = None
    """Where its includes are found. An upload has none, so it can include only built-ins."""
    limit: int = MAX_FILE_BYTES

    def __post_init__(self) -> None:
        if len(self.content) > self.limit:
            raise BenchgridError(f"{self.name}: is larger than {self.limit // 2**20} MiB")

    @classmethod
    def at(cls, path: Path | str, limit: int = MAX_FILE_BYTES) -> "Source":
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(limit + 1), Path(path).parent, limit)
        except OSError as error:
            raise BenchgridError(f"{path}: {error.strerror}") from None

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        from bs4.dammit import UnicodeDammit

        decoded = UnicodeDammit(self.content, user_encodings=["utf-8", "windows-1252"])
        return decoded.unicode_markup or ""
