import pytest

from benchmarks.reports.metrics import Metric, ReportError
from benchmarks.reports.result import Result, read_results, result_line


def line(value, unit="s", status="ok"):
    metric = f'{{"value": {value}, "unit": "{unit}", "higher_is_better": false}}'
    return f'{{"id": "a", "status": "{status}", "metrics": {{"latency": {metric}}}}}'.encode()


def test_a_result_survives_its_line():
    result = Result(id="a", status="ok", metrics={"m": Metric(2, "s", False, 0.5, 3)}, log="é\n")
    assert read_results([result_line(result)], "f") == [result]


def test_the_last_line_of_an_id_counts_and_its_units_are_converted():
    [result] = read_results([b"\xef\xbb\xbf" + line(1), b"\r\n", line(2)], "f")
    assert (result.metrics["latency"].value, result.metrics["latency"].unit) == (2000, "ms")


@pytest.mark.parametrize(
    "text", [line(0), line(1, status="failed"), b'{"id": "a", "status": "ok"}']
)
def test_a_failed_or_empty_measurement_is_a_failure_without_numbers(text):
    [result] = read_results([text], "f")
    assert (result.status, result.metrics) == ("failed", {})


def test_a_metric_s_direction_follows_from_its_unit_as_in_a_report():
    def read(unit):
        text = line(1, unit).replace(b', "higher_is_better": false', b"")
        return result_line(read_results([text], "f")[0])

    assert b'"unit":"ms","higher_is_better":false' in read("s")
    assert b'"unit":"1/s","higher_is_better":true' in read("fps")
    with pytest.raises(ReportError, match="higher_is_better is needed, as the unit '%'"):
        read("%")


def test_a_bad_line_is_named():
    with pytest.raises(ReportError, match=r"out\.jsonl, line 2: .*status"):
        read_results([line(1), line(1, status="passed")], "out.jsonl")
