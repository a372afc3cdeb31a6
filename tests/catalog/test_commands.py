import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from catalog import commands
from catalog.core.problems import BenchgridError
from tests.support.site import ROOT


class Write(commands.Command):
    def __init__(self, chunks):
        super().__init__()
        self.chunks = chunks

    def add_arguments(self, parser):
        self.add_output_argument(parser)

    def handle(self, output, **_):
        self.write(self.chunks, output)


def failing():
    yield b"half"
    raise BenchgridError("It broke.")


def test_a_character_split_between_chunks_reaches_a_text_stream():
    out = StringIO()
    call_command(Write([b"Pi\xc3", b"\xa8ce"]), stdout=out)
    assert out.getvalue() == "Pièce"


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(CommandError, match="It broke"):
        call_command(Write(failing()), output=tmp_path / "out")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_link_and_the_mode_of_its_file_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    call_command(Write([b"new"]), output=link)
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        call_command(Write([b"data"]), output=pipe)
        assert received.result() == b"data"
    assert pipe.is_fifo()


@pytest.mark.parametrize(("name", "cause"), [("no/out", "No such file"), ("", "Is a directory")])
def test_an_error_names_the_file_that_was_asked_for(tmp_path, name, cause):
    with pytest.raises(CommandError, match=f"{tmp_path / name}: {cause}"):
        call_command(Write([b"data"]), output=tmp_path / name)


@pytest.mark.parametrize("size", [10, 10_000_000])
def test_a_closed_pipe_is_quiet(size):
    script = f"""
from catalog import commands
class Write(commands.Command):
    def handle(self, **_):
        self.write([b"x" * {size}])
Write().run_from_argv(["benchgrid", "write"])
"""
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
