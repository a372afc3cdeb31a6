"""A pytest plugin: the suite gets its own home and database before Django reads its settings."""

import os
import tempfile

import pytest

from tests.support import postgres

POSTGRES = pytest.StashKey[postgres.Postgres]()
TOOLCHAINS = ("BENCHGRID_TOOLCHAINS", "BENCHGRID_EXECUTORCH_PYTHON")


def pytest_addoption(parser):
    parser.addoption(
        "--database",
        choices=["sqlite", "postgresql"],
        default="sqlite",
        help="The database to test on. The suite starts its own PostgreSQL.",
    )
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    for name in list(os.environ):
        if name == "DATABASE_URL" or (name.startswith("BENCHGRID_") and name not in TOOLCHAINS):
            del os.environ[name]
    home = tempfile.TemporaryDirectory(prefix="benchgrid-home-")
    early_config.add_cleanup(home.cleanup)
    os.environ["BENCHGRID_HOME"] = home.name
    if early_config.known_args_namespace.database == "postgresql":
        if not postgres.programs():
            raise pytest.UsageError("PostgreSQL's server programs (initdb) are not installed.")
        server = early_config.stash[POSTGRES] = postgres.Postgres()
        early_config.add_cleanup(server.remove)
        os.environ["DATABASE_URL"] = server.url()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.no_skips and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
