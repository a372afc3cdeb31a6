"""Starts one command, without a shell, and sees that none of it outlives its time."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from benchmarks.runner.failures import RunError

_PR_SET_CHILD_SUBREAPER = 36
_SECONDS_TO_DIE = 30


def execute(
    arguments: Sequence[str],
    *,
    folder: Path,
    env: Mapping[str, str],
    stdout: IO[bytes],
    stderr: IO[bytes],
    deadline: float,
    cores: Sequence[int] = (),
) -> float:
    """The command's wall time in seconds. `deadline` is on the clock of `time.monotonic`."""
    program = Path(arguments[0]).name
    bystanders = set(psutil.Process().children())
    timed_out = threading.Event()

    def expire() -> None:
        timed_out.set()
        _end_descendants(bystanders)

    with _adopting_orphans(), _ending_if_interrupted(bystanders):
        with _pinned(cores):
            started = time.perf_counter()
            try:
                process = subprocess.Popen(
                    arguments,
                    cwd=folder,
                    env=env,
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", error)
                raise RunError(f"cannot start {program}: {reason}") from error

        # A timer, because `wait(timeout)` polls, which would add up to 50 ms to the wall time.
        timer = threading.Timer(min(deadline - time.monotonic(), threading.TIMEOUT_MAX), expire)
        try:
            timer.start()
            process.wait()
            seconds = time.perf_counter() - started
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
            # Stray children would disturb the next measurement. A daemon, such as adb's, stays.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

    if timed_out.is_set():
        raise RunError(f"{program} ran out of time", "timeout")
    if process.returncode < 0:
        raise RunError(f"{program} was ended by a signal: {signal.strsignal(-process.returncode)}")
    if process.returncode:
        raise RunError(f"{program} exited with status {process.returncode}")
    return seconds


@contextmanager
def _ending_if_interrupted(bystanders: set[psutil.Process]) -> Iterator[None]:
    """Covers the start as well: Ctrl-C may come when the command runs but `Popen` is not back."""
    try:
        yield
    except BaseException:
        _end_descendants(bystanders)
        raise


def _end_descendants(bystanders: set[psutil.Process]) -> None:
    """Ends the command and all that it started, even what left its group or lost its parent."""
    ended: set[psutil.Process] = set()
    while found := _descendants(bystanders) - ended:
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        ended |= found
    psutil.wait_procs(ended, timeout=_SECONDS_TO_DIE)


def _descendants(bystanders: set[psutil.Process]) -> set[psutil.Process]:
    found = set(psutil.Process().children()) - bystanders
    for child in list(found):
        with suppress(psutil.Error):
            found.update(child.children(recursive=True))
    return found


@contextmanager
def _adopting_orphans() -> Iterator[None]:
    """On Linux, makes a descendant whose parent exits a child of this process, not of init."""
    if sys.platform != "linux":
        yield
        return
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


@contextmanager
def _pinned(cores: Sequence[int]) -> Iterator[None]:
    """Pins this thread, so that a child is on the cores from its first instruction."""
    if not cores:
        yield
        return
    if sys.platform != "linux":
        raise RunError("the device pins cores, which only Linux can do")
    before = os.sched_getaffinity(0)
    try:
        # The kernel drops cores that it lacks without a word, as long as one is left.
        with suppress(OSError, OverflowError):
            os.sched_setaffinity(0, [core for core in cores if core < 2**16])
        if os.sched_getaffinity(0) != set(cores):
            raise RunError(f"the device pins cores {list(cores)}; this host has {sorted(before)}")
        yield
    finally:
        os.sched_setaffinity(0, before)
