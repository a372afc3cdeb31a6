"""IREE's enumerators as terms and backends, and back."""

from functools import cache
from importlib.resources import files

from catalog.core import edits
from catalog.core.documents import Document, Draft
from catalog.core.entries import KINDS, Backend, Entry, Term, Toolchain
from catalog.core.frozen import Catalog
from catalog.files.iree.schema import constant

ORIGIN = TOOLCHAIN = "iree"
IREE_NAME = "iree_name"
"""The option that holds an enumerator which does not follow from the name."""

_PREFIXES = {"format": "EXPORTED_"}


def enumerator(entry: Entry) -> str:
    prefix = _PREFIXES.get(entry.vocabulary, "") if isinstance(entry, Term) else ""
    return str(entry.options.get(IREE_NAME) or prefix + constant(entry.name))


class Vocabulary:
    """Finds the terms and backends of an export, and declares those that nothing else does."""

    def __init__(self, catalog: Catalog) -> None:
        self.needs_builtin = all(tool.retired for tool in catalog.candidates(Toolchain, TOOLCHAIN))
        self._catalogs = [_builtin(), catalog] if self.needs_builtin else [catalog]
        self._known: dict[tuple[str, str], Term] = {}
        for term in (term for known in self._catalogs for term in known.active(Term)):
            place = (term.vocabulary, enumerator(term))
            if place not in self._known or IREE_NAME in term.options:
                self._known[place] = term
        # What earlier exports declared is stated again: other files' entries may use it by now.
        self.terms: list[Document] = [
            {"vocabulary": term.vocabulary, "name": term.name}
            for term in catalog.active(Term)
            if term.origin == ORIGIN
        ]
        self.backends: dict[str, Document] = {
            backend.name: {"toolchain": backend.toolchain, "name": backend.name}
            for backend in catalog.active(Backend)
            if backend.origin == ORIGIN
        }

    def term(self, vocabulary: str, spelled: str) -> Term:
        if (vocabulary, spelled) not in self._known:
            name = spelled.removeprefix(_PREFIXES.get(vocabulary, "")).lower()
            term = Term(id="", vocabulary=vocabulary, name=name)
            self.terms.append({"vocabulary": vocabulary, "name": name} | _spelling(term, spelled))
            self._known[vocabulary, spelled] = term
        return self._known[vocabulary, spelled]

    def backend(self, name: str) -> tuple[Backend, Catalog] | None:
        """The backend, with the catalog that resolves its references."""
        for catalog in self._catalogs:
            for backend in catalog.candidates(Backend, f"{TOOLCHAIN}/{name}"):
                if not backend.retired:
                    return backend, catalog
        return None

    def device_kind(self, architecture: str) -> str:
        term = self._known.get(("architecture", architecture))
        return term.options.get("device_kind", "") if term else ""

    def device_kinds(self, backend_name: str) -> list[str]:
        return self._listed(backend_name, "device_kinds")

    def require(self, name: str, spelled: str, **needed: set[str]) -> list[str]:
        """Declares the backend, or adds the formats and device kinds that it lacks. Gives notes."""
        stated: Document = {"toolchain": TOOLCHAIN, "name": name}
        if self.backend(name) is None:
            stated |= {field: sorted(terms) for field, terms in needed.items()}
            self.backends[name] = stated | _spelling(Backend(id="", name=name), spelled)
            return []
        notes = []
        for field, terms in needed.items():
            listed = self._listed(name, field)
            if listed and (lacking := sorted(terms.difference(listed))):
                self.backends.setdefault(name, stated)[field] = listed + lacking
                notes.append(f"The {field} of {TOOLCHAIN}/{name} gain {', '.join(lacking)}.")
        return notes

    def _listed(self, backend_name: str, field: str) -> list[str]:
        if (found := self.backend(backend_name)) is None:
            return []
        backend, catalog = found
        return [catalog.get(Term, term).name for term in getattr(backend, field)]


def _spelling(entry: Entry, spelled: str) -> Document:
    return {} if enumerator(entry) == spelled else {"options": {IREE_NAME: spelled}}


@cache
def _builtin() -> Catalog:
    import yaml

    document = yaml.safe_load((files("catalog") / "starter/toolchains/iree.yaml").read_bytes())
    drafts = (Draft(kind, item) for kind in KINDS for item in document.get(kind.section, ()))
    return edits.apply(Catalog(), drafts)
