import pytest

from benchmarks.runner.runner import Runner, Setup


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """Makes a runner, as a new `run_matrix` in the same work folder would."""
    monkeypatch.setenv("BENCHGRID_TOOLCHAINS", str(tmp_path / "toolchains"))
    return lambda **setup: Runner(Setup(tmp_path / "work", [tmp_path], **setup))
