"""The `--output` file: results are appended as they finish, and read back to resume."""

import json
import os
from pathlib import Path

from benchmarks.reports.metrics import ReportError
from benchmarks.reports.result import Result, read_results, result_line

_LINE_START = b'{"id":"'


class Journal:
    def __init__(self, path: Path) -> None:
        """Refuses a file that holds anything but results, and leaves it as it is."""
        self._path = path
        self.earlier = {result.id: result for result in self._recover()}
        self._write(b"")  # A path that cannot be written is found before any work is done.

    def append(self, result: Result) -> None:
        self._write(result_line(result))

    def _write(self, data: bytes) -> None:
        with self._path.open("ab") as file:
            file.write(data)
            file.flush()
            if self._path.is_file():
                os.fsync(file.fileno())

    def _recover(self) -> list[Result]:
        if not self._path.is_file():
            return []
        *whole, rest = self._path.read_bytes().split(b"\n")
        try:
            results = read_results([*whole, rest], str(self._path))
        except ReportError:
            if not rest or not _LINE_START.startswith(rest[: len(_LINE_START)]) or _is_json(rest):
                raise
            # An interruption cut the last line short.
            results = read_results(whole, str(self._path))
            os.truncate(self._path, self._path.stat().st_size - len(rest))
        else:
            self._write(b"\n" if rest else b"")
        return results


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
