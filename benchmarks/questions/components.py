"""From the names of a run's entries to its IDs, whether or not a suite holds it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from benchmarks.matrix.ids import composite_id, id_tail, ids_with_tails, key_of
from catalog.core import entries
from catalog.core.entries import Axis, AxisValue, Entry
from catalog.core.frozen import Catalog
from catalog.core.keys import fold

E = TypeVar("E", bound=Entry)
Name = str | None


class ComponentIds:
    """Works out each part once, since the runs of a long list share most of theirs."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._imported_ids = cache(self._imported_id)
        self._module_tails = cache(self._module_tail)
        self._run_tails = cache(self._run_tail)

    def of(self, names: Mapping[str, Any]) -> dict[str, str | None]:
        """The three IDs. Without a device there is no run."""
        get = names.get
        imported_id = self._imported_ids(names["model"], get("import_config"))
        (module_id,) = ids_with_tails(imported_id, self._module_tails(get("compile_config")))
        axes = tuple(get("axes", {}).items()) if get("axes") else ()
        tails = self._run_tails(get("execution_config"), get("device"), get("input"), axes)
        run_id = ids_with_tails(module_id, tails)[0] if tails else None
        return {"imported_model_id": imported_id, "module_id": module_id, "id": run_id}

    def _find(self, kind: type[E], name: Name) -> E | None:
        return self.catalog.find(kind, name) if name else None

    def _imported_id(self, model: str, config: Name) -> str:
        model_key = self.catalog.find(entries.Model, model).key
        return composite_id((model_key, key_of(self._find(entries.ImportConfig, config))))

    def _module_tail(self, config: Name) -> list[bytes]:
        return [id_tail((1, self._find(entries.CompileConfig, config)))]

    def _run_tail(
        self, execution: Name, device: Name, data: Name, axes: tuple[tuple[str, str], ...]
    ) -> list[bytes]:
        """The one tail of the run's ID, or none without a device."""
        catalog = self.catalog
        chosen = {catalog.find(Axis, axis).id: value for axis, value in axes}
        values = tuple(
            (axis.position, catalog.find(AxisValue, chosen[axis.id], (axis.id,)))
            for axis in sorted(catalog.all(Axis), key=lambda axis: axis.position)
            if fold(chosen.get(axis.id, axis.default)) != fold(axis.default)
        )
        config = self._find(entries.ExecutionConfig, execution)
        target, fed = self._find(entries.Device, device), self._find(entries.Input, data)
        return [id_tail((1, config), (2, target), (3, fed), *values)] if target else []
