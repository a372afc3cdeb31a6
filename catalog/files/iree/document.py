"""An execution export as a catalog file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from catalog.core import entries
from catalog.core.documents import FORMAT_VERSION, Document
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY
from catalog.core.problems import InvalidError, Problem
from catalog.core.shapes import MisfitError, fields_of
from catalog.files.iree import kept, objects, schema
from catalog.files.iree.blocks import already_give, blocks_of
from catalog.files.iree.flags import split_run_flags, target_of
from catalog.files.iree.reading import Export, Run
from catalog.files.iree.rules import rules_for
from catalog.files.iree.terms import ORIGIN, TOOLCHAIN, Vocabulary, enumerator

_PORTABLE_BACKEND = "VMVX"
_STORED_AS_READ = ("name", "tags", "source", "entry", "inputs", "os", "machine", "pinned_cores")


def to_document(data: Mapping[str, Any], catalog: Catalog) -> tuple[Document, list[str]]:
    """The partial updates that give the export's runs, and notes for the user.

    Raises InvalidError if the export is damaged, or holds what a catalog cannot.
    """
    try:
        export = Export(data)
        document = _Converter(export, catalog).document()
    except UnicodeEncodeError as error:  # JSON can spell half of a surrogate pair.
        message = f"{error.object[:80]!a} holds a character that is not text"
        raise InvalidError([Problem(message)]) from None
    export.raise_problems()
    return document, export.notes


class _Converter:
    def __init__(self, export: Export, catalog: Catalog) -> None:
        self.export, self.catalog = export, catalog
        self.vocabulary = Vocabulary(catalog)
        self.targets = {
            config.id: target_of(runs, export) for config, runs in self._each("compile_config")
        }
        for run in export.runs:
            if run.compile_config.id == TRANSPARENT_KEY:
                export.refuse(run.module, "has no compile config")
        export.raise_problems()
        self.kinds = {device.id: self._kind(device, runs) for device, runs in self._each("device")}
        self.surplus: dict[str, tuple[str, ...]] = {}

    def document(self) -> Document:
        self._require_backends()
        sections = {
            "models": list(self._models()),
            "import_configs": list(self._import_configs()),
            "compile_configs": list(self._compile_configs()),
            "execution_configs": list(self._execution_configs()),
            "inputs": [self._entry(entries.Input, data, {}) for data, _ in self._each("input")],
            "devices": list(self._devices()),
            "suites": list(self._suites()),
            "rules": rules_for(self.export, self.surplus, self.catalog),
        }
        return {
            "version": FORMAT_VERSION,
            "name": ORIGIN,
            "include": [f"builtin:{TOOLCHAIN}"] if self.vocabulary.needs_builtin else [],
            "terms": self.vocabulary.terms,
            "backends": list(self.vocabulary.backends.values()),
        } | sections

    def _each(self, role: str, *, left_out: bool = False) -> Iterator[tuple[Any, list[Run]]]:
        """Each object that runs have in this role, with those runs."""
        users = defaultdict(list)
        for run in self.export.runs:
            users[getattr(run, role).id].append(run)
        for key in sorted(users if left_out else users.keys() - {TRANSPARENT_KEY}):
            yield getattr(users[key][0], role), users[key]

    def _entry(self, kind: entries.Kind, part: schema.Part, fields: Document) -> Document:
        document = {"key": part.id, "name": part.name, "reserved": False} | fields
        for name in _STORED_AS_READ:
            if name in document:
                self._check_stored_as_read(kind, part, name, document[name])
        unread = {kept.FIELDS: kept.as_text(self.export.unread(part))}
        return document | self._options(kind, part.id, fields.get("options", {}) | unread)

    def _check_stored_as_read(
        self, kind: entries.Kind, part: schema.Part, name: str, value: Any
    ) -> None:
        shape = fields_of(kind)[name].shape
        with suppress(MisfitError):  # The import reports these itself.
            if (stored := shape.write(shape.read(value, self.catalog), self.catalog)) != value:
                self.export.refuse(part, f"{name} {value!r} can only be stored as {stored!r}")

    def _options(self, kind: entries.Kind, name: str, stated: Document) -> Document:
        """The export's options, beside those that someone else gave the entry."""
        held = next((entry.options for entry in self.catalog.candidates(kind, name)), {})
        others = {option: value for option, value in held.items() if option not in stated}
        return {"options": others | {option: value for option, value in stated.items() if value}}

    def _widened(
        self, kind: type[entries.Config], key: str, field: str, used: set[str], new: list[str]
    ) -> Document:
        """An export shows what an entry is used with, not all that it may be used with."""
        for entry in self.catalog.candidates(kind, key):
            if not entry.reserved:
                held = fields_of(kind)[field].shape.write(getattr(entry, field), self.catalog)
                return {field: held and held + sorted(used.difference(held))}
        return {field: new}

    def _format(self, run: Run) -> str:
        return self.vocabulary.term("format", run.model.source_type).name

    def _architectures(self, spelled: Iterable[str]) -> set[str]:
        known = sorted(set(spelled) - {objects.NONE})
        return {self.vocabulary.term("architecture", name).name for name in known}

    def _backend(self, run: Run) -> str:
        return self.targets[run.compile_config.id].backend

    def _kind(self, device: schema.Device, runs: list[Run]) -> str:
        """An export does not say whether a device is a CPU or a GPU, but much in it tells."""
        held = self.catalog.candidates(entries.Device, device.id)
        guesses = [
            *(self.catalog.get(entries.Term, entry.kind).name for entry in held if entry.kind),
            self.vocabulary.device_kind(device.architecture),
            *self.vocabulary.device_kinds(self._backend(runs[0])),
            "gpu" if "gpu" in device.tags else "cpu",
        ]
        return next(filter(None, guesses))

    def _require_backends(self) -> None:
        users = defaultdict(list)
        for run in self.export.runs:
            users[self._backend(run)].append(run)
        for name, runs in sorted(users.items()):
            known = self.vocabulary.backend(name)
            spelled = enumerator(known[0]) if known else _target(runs[0]).target_backend
            for run in runs:
                if _target(run).target_backend != spelled or (known and known[0].name != name):
                    message = f"its target_backend is {_target(run).target_backend}"
                    self.export.refuse(run.compile_config, f"{message}, but its flags say {name}")
            self.export.notes += self.vocabulary.require(
                name,
                spelled,
                formats=set(map(self._format, runs)),
                device_kinds={self.kinds[run.device.id] for run in runs},
            )

    def _models(self) -> Iterator[Document]:
        for model, runs in self._each("model"):
            fields = objects.model_fields(model, self._format(runs[0]))
            yield self._entry(entries.Model, model, fields)

    def _import_configs(self) -> Iterator[Document]:
        for config, runs in self._each("import_config"):
            first, *others = sorted(set(map(self._format, runs)))
            if others:
                self.export.refuse(
                    config, f"imports {first} and {others[0]}, but can have one format"
                )
            fields = objects.import_config_fields(config, first)
            yield self._entry(entries.ImportConfig, config, fields)

    def _compile_configs(self) -> Iterator[Document]:
        for config, runs in self._each("compile_config"):
            backend, flags = self.targets[config.id]
            target = _target(runs[0])
            used = self._architectures(run.device.architecture for run in runs)
            portable = target.target_backend == _PORTABLE_BACKEND
            new = (
                [] if portable else sorted(used | self._architectures([target.target_architecture]))
            )
            fields = objects.compile_config_fields(config, flags)
            fields["backend"] = f"{TOOLCHAIN}/{backend}"
            fields |= self._widened(entries.CompileConfig, config.id, "architectures", used, new)
            yield self._entry(entries.CompileConfig, config, fields)

    def _execution_configs(self) -> Iterator[Document]:
        for config, runs in self._each("execution_config", left_out=True):
            device, surplus = split_run_flags(runs, self.export)
            self.surplus |= surplus
            if config.id == TRANSPARENT_KEY:
                continue
            used = {f"{TOOLCHAIN}/{self._backend(run)}" for run in runs}
            fields = objects.execution_config_fields(config, device)
            fields |= self._widened(
                entries.ExecutionConfig, config.id, "backends", used, sorted(used)
            )
            yield self._entry(entries.ExecutionConfig, config, fields)

    def _devices(self) -> Iterator[Document]:
        for device, _ in self._each("device"):
            fields = objects.device_fields(device, self.export.hosts[device.device_name])
            unread = self.export.machine_fields[device.device_name]
            fields["options"][kept.MACHINE_FIELDS] = kept.as_text(unread)
            fields["kind"] = self.kinds[device.id]
            fields["architecture"] = min(self._architectures([device.architecture]), default="")
            yield self._entry(entries.Device, device, fields)

    def _suites(self) -> Iterator[Document]:
        members = defaultdict(list)
        for run in self.export.runs:
            for preset in run.config.presets or [schema.NO_PRESET]:
                members[preset].append(run)
        for name, runs in sorted(members.items()):
            derived = (item for run in runs for item in (run.config, run.module, run.imported))
            texts = {item.address: kept.as_text(self.export.unread(item)) for item in derived}
            unread = {kept.RUN_FIELDS: {address: text for address, text in texts.items() if text}}
            suite = {"name": name} | self._options(entries.Suite, name, unread)
            held = [s for s in self.catalog.candidates(entries.Suite, name) if s.name == name]
            written = held and already_give(held[0].blocks, runs, self.catalog)
            yield suite if written else suite | {"blocks": blocks_of(runs)}


def _target(run: Run) -> schema.Target:
    return run.compile_config.compile_targets[0]
