"""The files of one import, with what they include, as drafts."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path as FilePath
from typing import Any

from catalog.core import shapes
from catalog.core.documents import FORMAT_VERSION, Draft, Mark
from catalog.core.entries import KIND_OF_SECTION, KINDS
from catalog.core.frozen import Catalog
from catalog.core.marks import MARK_FIELD
from catalog.core.origins import Managed
from catalog.core.problems import MAX_PROBLEMS, BenchgridError, InvalidError, Path, Problem, suggest
from catalog.files import syntax, tables
from catalog.files.iree import document as iree_document
from catalog.files.iree.reading import is_execution_export
from catalog.files.source import Source

BUILTINS = FilePath(__file__).parent.parent / "starter" / "toolchains"
MAX_INCLUDE_DEPTH = 20
MAX_ENTRIES = 250_000

_BUILTIN_PREFIX = "builtin:"
_HEADER = ("version", "name", "include", MARK_FIELD, "$schema")


class Bundle:
    """Reading goes on past a problem, so that the user hears of them all at once."""

    def __init__(self, sources: Iterable[Source], catalog: Catalog) -> None:
        self.catalog = catalog
        self.drafts: list[Draft] = []
        self.origins: set[Managed] = set()
        """What pruning may touch: the origins of the user's own files."""
        self.documents: list[tuple[Source, str]] = []
        """The user's own YAML and JSON files, with their origins."""
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.complete = True
        """False if a file could not be read at all, so that names in the others may dangle."""
        self._seen: set[FilePath] = set()
        for source in sources:
            self._add(source, depth=0, builtin=False)

    def _add(self, source: Source, depth: int, builtin: bool) -> None:
        if source.folder:
            if (path := FilePath(source.name).resolve()) in self._seen:
                return
            self._seen.add(path)
        try:
            if tables.is_table(source):
                self._add_tables(source)
            elif is_execution_export(data := syntax.parse(source)):
                self._add_iree_export(source, depth)
            else:
                self._add_document(source, data, depth, builtin)
        except BenchgridError as error:
            self.problems += getattr(error, "problems", [Problem(str(error))])
            self.complete = False

    def _add_tables(self, source: Source) -> None:
        origin = _default_origin(source)
        found = tables.read_tables(source, origin)
        self.origins |= {(origin, kind) for kind in found.kinds}
        self.drafts += found.drafts
        self.notes += found.notes
        self.problems += found.problems

    def _add_iree_export(self, source: Source, depth: int) -> None:
        try:
            document, notes = iree_document.to_document(
                syntax.parse(source, numbers=True), self.catalog
            )
        except InvalidError as error:
            raise InvalidError(Problem(str(item), source.name) for item in error.problems) from None
        self.notes += notes
        self._add_document(source, document, depth, builtin=False, updates=True)

    def _add_document(
        self, source: Source, data: Any, depth: int, builtin: bool, *, updates: bool = False
    ) -> None:
        """With `updates`, a field that an entry lacks keeps its value, as in a table."""
        if not data or not isinstance(data, Mapping):
            found = "is not a map of sections such as `models:`" if data else "is empty"
            raise BenchgridError(f"{source.name}: {found}")

        def locate(prefix: Path, path: Path = ()) -> str:
            return syntax.locate(source.name, data, (*prefix, *path))

        def header(name: str, shape: shapes.Shape, default: Any) -> Any:
            typed = next((key for key in data if shapes.field_name(key) == name), name)
            try:
                return default if data.get(typed) is None else shape.read(data[typed], self.catalog)
            except shapes.MisfitError as misfit:
                raise BenchgridError(f"{locate((typed,))}: {name}: {misfit}") from None

        if (version := header("version", shapes.Integer(minimum=1), 1)) > FORMAT_VERSION:
            raise BenchgridError(
                f"{locate(('version',))}: version {version} needs a newer Benchgrid"
            )
        origin = header("name", shapes.Name(), _default_origin(source))
        digest = header(MARK_FIELD, shapes.Text(), "")
        mark = Mark(digest, KINDS) if digest else None
        if not builtin:
            self.origins.add(origin)
        if not (builtin or updates):
            self.documents.append((source, origin))
        for index, include in enumerate(header("include", shapes.ListOf(shapes.Text()), ())):
            try:
                included = _included(include, source, depth)
            except BenchgridError as error:
                raise BenchgridError(f"{locate(('include', index))}: {error}") from None
            self._add(included, depth + 1, builtin or include.lower().startswith(_BUILTIN_PREFIX))
        for typed, documents in data.items():
            if len(self.problems) > MAX_PROBLEMS:
                break
            if (section := shapes.field_name(typed)) in _HEADER or documents is None:
                continue
            if (kind := KIND_OF_SECTION.get(section)) is None:
                message = f"unknown section {typed!r}.{suggest(typed, KIND_OF_SECTION)}"
                self.problems.append(Problem(message, locate((typed,))))
            elif not isinstance(documents, list):
                message = f"{section} must be a list: start each entry with '-'"
                self.problems.append(Problem(message, locate((typed,))))
            elif len(self.drafts) + len(documents) > MAX_ENTRIES:
                raise BenchgridError(
                    f"{source.name}: an import takes up to {MAX_ENTRIES:,} entries"
                )
            else:
                self.drafts += [
                    Draft(
                        kind,
                        document,
                        None,
                        updates,
                        origin,
                        partial(locate, (typed, index)),
                        mark=mark,
                    )
                    for index, document in enumerate(documents)
                    if document is not None
                ]


def _default_origin(source: Source) -> str:
    return source.stem[:255] or "upload"


def _included(include: str, parent: Source, depth: int) -> Source:
    if depth >= MAX_INCLUDE_DEPTH:
        raise BenchgridError(f"includes are nested deeper than {MAX_INCLUDE_DEPTH} files")
    if include.lower().startswith(_BUILTIN_PREFIX):
        builtins = {path.stem: path for path in BUILTINS.glob("*.yaml")}
        name = include[len(_BUILTIN_PREFIX) :].strip().lower()
        if name not in builtins:
            raise BenchgridError(f"Unknown built-in {name!r}.{suggest(name, builtins)}")
        return Source.at(builtins[name])
    if parent.folder is None:
        raise BenchgridError(
            f"a file sent to the server can include only built-ins, not {include!r}"
        )
    return Source.at(parent.folder / include.replace("\\", "/"))
