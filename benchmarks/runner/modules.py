"""Imports and compiles each module once, and carries modules between machines."""

import hashlib
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.reports.result import Status
from benchmarks.runner.environments import RUNNER_PATHS, Environment, placeholders
from benchmarks.runner.failures import RunError
from benchmarks.runner.folders import content_hash, emptied, inside, locked
from benchmarks.runner.host import processor_name
from benchmarks.runner.records import Run
from benchmarks.runner.stages import Workplace

MANIFEST_NAME = "benchgrid-module.json"


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a module was made from. It is written last, so it also marks the module as whole."""

    module_fingerprint: str
    model_hash: str = ""
    tool_version: str = ""
    status: Status = "ok"
    error: str = ""
    log: str = ""


class Module(NamedTuple):
    folder: Path
    manifest: Manifest


def module_paths(run: Run, folder: Path, model: Path | str | None) -> dict[str, object]:
    """The placeholders that all three stages share."""
    paths: dict[str, object] = {"MODULE_DIR": folder}
    if model:
        paths["MODEL_PATH"] = paths["IMPORTED_PATH"] = model
    if run.import_:
        paths["IMPORTED_PATH"] = folder / "imported"
    return paths


class ModuleCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._failures: dict[Path, tuple[RunError, float]] = {}
        self._program_hash = cache(content_hash)

    def build(
        self,
        run: Run,
        environment: Environment,
        manifest: Manifest,
        model: Path | str | None,
        minutes: float,
    ) -> Module:
        folder = self._folder / self._key(run, environment, manifest)
        if folder in self._failures:
            error, minutes_given = self._failures[folder]
            if error.status != "timeout" or minutes <= minutes_given:
                raise error.with_traceback(None)
        # It is built in place, since a compiler may write the folder's path into its output.
        with locked(folder):
            if _read_manifest(folder) != manifest:
                workplace = Workplace(
                    environment, emptied(folder), module_paths(run, folder, model)
                )
                try:
                    workplace.perform(run.module_stages, minutes)
                except RunError as error:
                    self._failures[folder] = error, minutes
                    raise
                _write_manifest(folder, manifest)
        return Module(folder, manifest)

    def _key(self, run: Run, environment: Environment, manifest: Manifest) -> str:
        """Covers all that is known to shape the module, on top of the catalog's definition."""
        stages = run.module_stages
        names = placeholders(text for stage in stages for text in stage.texts())
        values = {name: environment.value(name, {}) for name in names - RUNNER_PATHS.keys()}
        # A compiler that is being worked on changes without a change of its version.
        programs = [self._program_hash(program) for program in environment.programs(stages)]
        # Compilers tune for the host that they run on.
        parts = (manifest, stages, values, programs, processor_name())
        return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


def export_module(run: Run, built: Module | RunError, modules: Path) -> None:
    """Leaves the module, or why there is none, for `imported_module` on another machine."""
    folder = emptied(modules / run.module_id)
    if isinstance(built, RunError):
        failure = Manifest(
            run.module_fingerprint, status=built.status, error=str(built), log=built.log
        )
        _write_manifest(folder, failure)
        return
    without_manifest = shutil.ignore_patterns(MANIFEST_NAME)
    shutil.copytree(built.folder, folder, ignore=without_manifest, dirs_exist_ok=True)
    _write_manifest(folder, built.manifest)


def imported_module(run: Run, modules: Path) -> Module:
    folder = modules / run.module_id
    manifest = _read_manifest(folder)
    if manifest is None:
        raise RunError(f"{modules} lacks the module {run.module_id}. Make it with --stage compile")
    if manifest.module_fingerprint != run.module_fingerprint:
        raise RunError(f"{folder} was compiled from another definition. Compile it again")
    if manifest.status != "ok":
        raise RunError(manifest.error, manifest.status, manifest.log)
    return Module(folder, manifest)


def _read_manifest(folder: Path) -> Manifest | None:
    try:
        return msgspec.json.decode((folder / MANIFEST_NAME).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _write_manifest(folder: Path, manifest: Manifest) -> None:
    inside(folder, MANIFEST_NAME).write_bytes(msgspec.json.encode(manifest))
