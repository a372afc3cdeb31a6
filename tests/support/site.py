"""Real `benchgrid` processes in a home of their own."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Site:
    """An installation: a home, and a database that `init` has not yet touched."""

    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.home = folder / "home"
        self.env = {"BENCHGRID_HOME": str(self.home), "DATABASE_URL": database_url}
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.processes = []

    def start(self, *arguments, env=None, **options):
        """Start a command, and return its Popen. It is stopped when the test ends."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        process = subprocess.Popen(
            [*self.program, *map(str, arguments)],
            env=os.environ | self.env | (env or {}),
            start_new_session=True,
            **({"cwd": self.folder, "text": True} | pipes | options),
        )
        self.processes.append(process)
        return process

    def run(self, *arguments, check=True, input=None, **options):
        """Run a command to its end, and return a CompletedProcess."""
        if input is not None:
            options["stdin"] = subprocess.PIPE
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(input, timeout=300)
        assert not check or process.returncode == 0, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def token(self, scope="write"):
        """The header that a new token needs."""
        secret = self.run("create_token", f"test-{scope}", "--scope", scope).stdout.strip()
        return {"Authorization": f"Bearer {secret}"}

    def serve(self, port=0, **env):
        """Start `serve`, and return once it takes connections."""
        log = self.folder / f"server-{len(self.processes)}.log"
        with log.open("w") as file:
            env = {"BENCHGRID_WORKERS": "1"} | env
            process = self.start("serve", "--port", port, env=env, stdout=file, stderr=file)
        deadline = time.monotonic() + 120
        while not (found := re.search(r"Serving at (\S+)/\n", log.read_text())):
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        return Server(process, found[1], log)

    def close(self):
        for process in self.processes:
            stop(process)


class Server:
    def __init__(self, process, url, log):
        self.process, self.url, self.log = process, url, log
        found = re.search(r"password: (\S+)", log.read_text())
        self.password = found and found[1]
        """That of the user `admin`, on a first start."""

    def stop(self):
        stop(self.process)


def stop(process):
    """End a process that a Site started, with its workers."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    with process:  # Closes its pipes, and waits.
        pass
