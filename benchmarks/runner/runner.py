"""Takes one run from its record to its result."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.reports.formats import read_report
from benchmarks.reports.metrics import Metric, ReportError, metric_of
from benchmarks.reports.result import Result
from benchmarks.runner import DEFAULT_MINUTES
from benchmarks.runner.environments import Environment, placeholders
from benchmarks.runner.failures import RunError
from benchmarks.runner.folders import emptied, inside, locked
from benchmarks.runner.host import pull_request
from benchmarks.runner.modules import (
    MANIFEST_NAME,
    Manifest,
    Module,
    ModuleCache,
    export_module,
    imported_module,
    module_paths,
)
from benchmarks.runner.records import Run
from benchmarks.runner.sources import Source, Sources
from benchmarks.runner.stages import Workplace
from catalog.core.entries import Report

REPORT_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Setup:
    work_folder: Path
    search_folders: Sequence[Path] = (Path(),)
    """Where relative sources are looked for, in order."""
    precompiled: Path | None = None
    """The modules that another machine compiled."""
    passed_variables: Sequence[str] = ()
    timeout_minutes: float | None = None
    """Takes the place of the runs' own."""


class Runner:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._work = setup.work_folder.absolute()
        self._precompiled = setup.precompiled and setup.precompiled.absolute()
        self._sources = Sources(self._work / "downloads", setup.search_folders)
        self._modules = ModuleCache(self._work / "modules")
        self._pull_request = pull_request()
        self._environments: dict[str, Environment] = {}
        self._versions: dict[tuple[str | None, ...], str | RunError] = {}

    def measure(self, run: Run) -> Result:
        with self._recording(run) as result:
            self._identify(run, result)
            if not run.run:
                raise RunError("the toolchain has no run stage, so there is nothing to measure")
            module = self._module(run)
            with locked(folder := self._work / "runs" / run.id):
                self._measure(run, module, emptied(folder), result)
            result.status = "ok"
        return result

    def compile(self, run: Run, export_to: Path | None) -> Result | None:
        """Makes the run's module. Only a failure is a result."""
        with self._recording(run) as result:
            try:
                if run.makes_module:
                    self._identify(run, result)
                module = self._module(run)
            except RunError as error:
                if export_to:
                    export_module(run, error, export_to)
                raise
            if export_to:
                export_module(run, module, export_to)
            return None
        return result

    def still_holds(self, earlier: Result, run: Run) -> bool:
        """Whether measuring the run again would repeat the very measurement."""
        if earlier.status != "ok" or earlier.fingerprint != run.fingerprint:
            return False
        with self._recording(run) as now:
            self._identify(run, now)
        return (
            not now.error
            and earlier.pull_request == now.pull_request
            and earlier.model_hash in ("", now.model_hash)
            and earlier.tool_versions in ({}, now.tool_versions)
            and not (earlier.finished_at and self._rebuilt_since(run, earlier.finished_at))
        )

    def _rebuilt_since(self, run: Run, time: datetime) -> bool:
        """A tool that is being worked on changes without a change of its version."""
        files = list(self._environment(run).programs([*run.module_stages, run.run_stage]))
        if self._precompiled:
            files.append(self._precompiled / run.module_id / MANIFEST_NAME)
        return any(file.stat().st_mtime > time.timestamp() for file in files)

    @contextmanager
    def _recording(self, run: Run) -> Iterator[Result]:
        """A result that is a failure until the block says otherwise, with the error it raises."""
        result = Result(id=run.id, fingerprint=run.fingerprint, name=run.name, status="failed")
        try:
            yield result
        except RunError as error:
            result.status, result.error = error.status, str(error)
            result.log = error.log or result.log
        except OSError as error:
            result.error = str(error)
        result.error = self._environment(run).mask(result.error)
        result.pull_request = self._pull_request
        result.host, result.finished_at = platform.node(), datetime.now(UTC)

    def _identify(self, run: Run, result: Result) -> None:
        """Notes which tool and which model file the run is about to use."""
        toolchain = run.toolchain or ""
        if version := self._version(run):
            result.tool_versions[toolchain] = version
        if self._precompiled:
            manifest = imported_module(run, self._precompiled).manifest
            result.model_hash = manifest.model_hash
            if manifest.tool_version not in ("", version):
                result.tool_versions[f"{toolchain} (compile)"] = manifest.tool_version
        elif model := self._model(run):
            result.model_hash = model.hash

    def _module(self, run: Run) -> Module:
        if self._precompiled:
            return imported_module(run, self._precompiled)
        model = self._model(run)
        version = self._version(run) if run.makes_module else ""
        manifest = Manifest(run.module_fingerprint, model.hash if model else "", version)
        path = model.path if model else run.source
        return self._modules.build(run, self._environment(run), manifest, path, self._minutes(run))

    def _measure(self, run: Run, module: Module, folder: Path, result: Result) -> None:
        environment = self._environment(run)
        paths = module_paths(run, module.folder, self._model_to_run(run, module))
        paths["RUN_DIR"] = folder
        if run.input_source:
            data = self._sources.get(run.input_source, run.input_checksum, environment)
            paths["INPUT_PATH"] = data.path
        if run.report:
            paths["REPORT_PATH"] = report_path = inside(folder, run.report.path)
            report_path.parent.mkdir(parents=True, exist_ok=True)
        workplace = Workplace(environment, folder, paths, run.pinned_cores)
        seconds, result.log = workplace.perform([run.run_stage], self._minutes(run))
        result.duration_seconds = round(seconds, 6)
        if run.report:
            result.metrics = _read(run.report, folder)
        else:
            result.metrics = {"wall_time": metric_of([seconds], "s")}

    def _model_to_run(self, run: Run, module: Module) -> Path | str | None:
        """A machine that only runs modules fetches the model only if its commands ask for it."""
        wanted = {"MODEL_PATH"} if run.import_ else {"MODEL_PATH", "IMPORTED_PATH"}
        if not wanted & placeholders(run.run_stage.texts()):
            return None
        if not (model := self._model(run)):
            return run.source
        if model.hash != module.manifest.model_hash:
            raise RunError(f"{run.source} is not the file that the module was compiled from")
        return model.path

    def _model(self, run: Run) -> Source | None:
        if run.source and run.fetch:
            return self._sources.get(run.source, run.checksum, self._environment(run))
        return None

    def _version(self, run: Run) -> str:
        key = (run.toolchain, *run.version_command)
        if key not in self._versions:
            try:
                command = run.version_command
                self._versions[key] = self._environment(run).version(command) if command else ""
            except RunError as error:
                self._versions[key] = error
        version = self._versions[key]
        if isinstance(version, str):
            return version
        if self._precompiled:  # The command may be the compiler's, which this machine can lack.
            return ""
        raise RunError(f"the toolchain {run.toolchain} does not work: {version}", log=version.log)

    def _environment(self, run: Run) -> Environment:
        name = run.toolchain or ""
        if name not in self._environments:
            self._environments[name] = Environment(name, self._setup.passed_variables)
        return self._environments[name]

    def _minutes(self, run: Run) -> float:
        return self._setup.timeout_minutes or run.timeout_minutes or DEFAULT_MINUTES


def _read(report: Report, folder: Path) -> dict[str, Metric]:
    path = inside(folder, report.path)
    try:
        if not path.is_file():
            raise ReportError("the tool did not write it")
        if path.stat().st_size > REPORT_BYTES:
            raise ReportError(f"it is larger than {REPORT_BYTES // 2**20} MiB")
        return read_report(path.read_bytes(), report.format, report.metrics)
    except ReportError as error:
        raise RunError(f"report {report.path}: {error}") from error
