"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="benchgrid-postgres-"))
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        # A linguistic collation, as real servers have: it sorts unlike SQLite.
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US", "--encoding=UTF8"]
        self._run("initdb", "--username=benchgrid", "--auth=trust", "--no-sync", *locale)
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off -c max_connections=300"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def remove(self):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://benchgrid@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Create an empty database and return its URL."""
        import psycopg

        name = f"db_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata", self.folder / "data", *arguments]
        done = subprocess.run(command, user=self.user, cwd="/", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
