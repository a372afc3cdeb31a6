import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from benchmarks.runner import sources
from tests.support.runs import digest, python, run

WHERE = python("print(sys.argv[1])", "${MODEL_PATH}")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        busy = self.path == "/busy" and len(self.server.asked) == 1
        self.send_response(404 if self.path == "/gone" else 503 if busy else 200)
        self.send_header("Content-Length", 99 if self.path == "/cut" else 7)
        self.end_headers()
        self.wfile.write(b"weights")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(sources, "RETRY_PAUSES", (0,))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def used_path(result):
    return Path(result.log.splitlines()[-1])


def test_a_model_is_fetched_once_and_again_if_the_copy_is_damaged(runner, server):
    fields = {"source": f"{server.url}/m.onnx?v=1", "checksum": digest("weights"), "run": WHERE}
    results = [runner().measure(run(name, name, **fields)) for name in "ab"]
    assert [result.model_hash for result in results] == [digest("weights")] * 2
    assert (len(server.asked), used_path(results[0]).name) == (1, "m.onnx")
    used_path(results[0]).write_text("damaged")
    assert used_path(runner().measure(run(**fields))).read_text() == "weights"


@pytest.mark.parametrize(
    ("path", "checksum", "cause"),
    [("/m", digest("other"), "the catalog expects"), ("/cut", "", "short"), ("/gone", "", "404")],
)
def test_a_bad_download_fails_and_is_not_kept(runner, server, tmp_path, path, checksum, cause):
    assert cause in runner().measure(run(source=server.url + path, checksum=checksum)).error
    assert not list(tmp_path.glob("work/downloads/*/*"))


def test_a_busy_server_is_asked_again(runner, server):
    assert runner().measure(run(source=f"{server.url}/busy")).status == "ok"


@pytest.mark.parametrize("name", ["..", "..%2F..%2F..%2Fout", "modèle 1.onnx", "", "x" * 300])
def test_any_file_name_in_a_url_stays_in_the_cache(runner, server, tmp_path, name):
    result = runner().measure(run(source=f"{server.url}/{name}", run=WHERE))
    assert used_path(result).resolve().parents[1] == tmp_path / "work/downloads"


def test_a_model_that_opts_out_is_passed_on_as_written(runner, server):
    result = runner().measure(run(source=f"{server.url}/m", fetch=False, run=WHERE))
    assert result.log.endswith(f"{server.url}/m\n")
    assert (server.asked, result.model_hash) == ([], "")


def test_paths_and_file_urls_are_used_in_place_and_checked(runner, tmp_path):
    model = tmp_path / "my model.onnx"
    model.write_text("weights")
    for source in (model.name, str(model), model.as_uri()):
        assert used_path(runner().measure(run(source=source, run=WHERE))) == model
        assert "checksum" in runner().measure(run(source=source, checksum=digest("other"))).error


def test_a_folders_hash_follows_its_files(runner, tmp_path):
    (tmp_path / "model/part").mkdir(parents=True)
    hashes = set()
    for text in ("one", "two"):
        (tmp_path / "model/part/weights").write_text(text)
        hashes.add(runner().measure(run(source="model")).model_hash)
    assert len(hashes - {""}) == 2


def test_a_file_is_found_in_a_python_package(runner):
    result = runner().measure(run(source="package:json/tool.py", run=WHERE))
    assert used_path(result).parts[-2:] == ("json", "tool.py")


@pytest.mark.parametrize(
    ("source", "cause"),
    [("m.onnx", "looked for"), ("s3://b/m", "cannot fetch s3"), ("package:nil/m", "no such Py")],
)
def test_a_source_that_cannot_be_had_is_named(runner, source, cause):
    error = runner().measure(run(source=source)).error
    assert error.startswith(source) and cause in error


def test_an_inputs_file_is_given_to_the_run(runner, server):
    show = python("print(open(sys.argv[1]).read())", "${INPUT_PATH}")
    assert runner().measure(run(input_source=f"{server.url}/x", run=show)).log.endswith("weights\n")
