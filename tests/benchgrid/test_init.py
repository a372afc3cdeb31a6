import json
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchgrid.environment import stored_secret
from tests.support.postgres import free_port


def test_a_command_before_init_says_to_run_it(site):
    done = site.run("create_token", "ci", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("Run `benchgrid init`.\n")
    assert done.stderr.count("\n") == 1


def test_inits_at_the_same_moment_load_the_starter_once(site):
    processes = [site.start("init") for _ in range(3)]
    messages = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], messages
    assert sum("Loaded the starter" in message for message in messages) == 1
    assert "iree" in site.run("export_catalog").stdout


def test_an_empty_database_stays_empty(site):
    site.run("init", "--empty")
    assert json.loads(site.run("init", "--json").stdout) == {"starter_loaded": False}
    site.serve()
    assert "iree" not in site.run("export_catalog").stdout


def test_a_catalog_imported_before_the_first_init_gets_no_starter(site):
    (site.folder / "own.yaml").write_text("version: 1\ntoolchains: [{name: own}]\n")
    site.run("migrate")
    site.run("import_catalog", "own.yaml")
    site.run("init")
    assert "iree" not in site.run("export_catalog").stdout


def test_racing_threads_agree_on_one_private_secret(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        secrets = set(pool.map(stored_secret, [tmp_path / "home"] * 16))
    assert [len(secret) >= 50 for secret in secrets] == [True]
    assert [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "home").iterdir()] == [0o600]


def test_starting_a_command_writes_nothing_and_imports_nothing_heavy(site):
    done = site.run("create_token", "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "catalog.commands" in imported
    assert not imported & {"rest_framework", "rich", "yaml", "openpyxl", "bs4", "gunicorn"}
    assert not site.home.exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "nonsense://me:hunter2@127.0.0.1/db"),
        ("DATABASE_URL", "postgresql://me:hunter2/@127.0.0.1/db"),
        ("BENCHGRID_WORKERS", "many"),
        ("BENCHGRID_URL", "localhost"),
        ("BENCHGRID_DEBUG", "perhaps"),
    ],
)
def test_a_bad_setting_is_named(site, name, value):
    done = site.run("init", env={name: value}, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {name}: ")
    assert "hunter2" not in done.stderr


def test_an_unreachable_database_is_one_message(site):
    url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db"
    done = site.run("init", env={"DATABASE_URL": url}, check=False)
    assert done.stderr.startswith("Error: The database failed: ")
    assert "hunter2" not in done.stderr


def test_a_busy_port_is_one_message(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = site.run("serve", "--port", taken.getsockname()[1], check=False)
    assert done.stderr.startswith("Error: Cannot listen on 127.0.0.1 port")


def test_the_production_settings_pass_the_deployment_check(site):
    env = {"BENCHGRID_URL": "https://localhost"}
    done = site.run("check", "--deploy", "--fail-level=WARNING", env=env)
    assert "no issues (0 silenced)" in done.stdout


def test_the_help_lists_our_commands_and_needs_no_home(site):
    overview = site.run("--help").stdout
    assert "export_matrix     Write the selected runs" in overview
    assert "makemigrations" not in overview
    assert not site.home.exists()
