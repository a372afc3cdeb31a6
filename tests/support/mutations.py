"""Valid files of each kind that we read, and seeded damage that keeps most of their structure."""

import copy
import csv
import io
import json
import random
import zipfile
from contextlib import suppress
from functools import cache

import yaml
from django.db import transaction

from benchmarks.exports import export
from benchmarks.markup import REPORT_FORMATS
from benchmarks.matrix import Selection, matrix_of
from benchmarks.models import Measurement
from benchmarks.results import comparing, exporting, wording
from benchmarks.results.importing import import_results
from catalog import store
from catalog.core.problems import BenchgridError
from catalog.files.exporting import exported
from catalog.files.source import Source
from catalog.importing import import_files, read_files
from tests.support.catalogs import TESTER, catalog_of, key, runs_of, stored
from tests.support.contents import of_every_kind
from tests.support.iree import starter
from tests.support.results import lines_of, measured

_DEEP = "@deep@"
_ODD = [
    *(None, True, 0, -1, 1.5, 2**31, 2**63, 10**30, 1e308, float("inf"), float("nan")),
    *(
        "",
        " ",
        "*",
        "tag:",
        "/",
        "a/b",
        "..",
        "\0",
        "\ud800",
        "\uffff",
        "a\nb",
        "İ" * 255,
        "²",
        "٣",
    ),
    *("x" * 300, "x" * 5000, "inf", "nan", "1e999", "-0", "9" * 5000, "=1+1", "%s", "{}", '"'),
    *("${", "${model}", "${axes}", "${axes.cache.flags}", "${model.options.zeta}", "${x?}"),
    *("${backend.toolchain}", "${model.inputs}${device.runner}", "${extra_flags}", "--a=", "-"),
    *("00000000-0000-0000-0000-000000000000", key("vision"), f"{key('vision')}-1", "0" * 64),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", _DEEP),
    *([], {}, [[]], [None], [{}], {"": ""}, {"a": None}, ["a", "a"], ["*"]),
]
_SYNTAX = [bytes([byte]) for byte in b"\"',;\t\n\r[]{}<>:&*!|#?-\\\0\xff 09"]
_SYNTAX += [b"<<: ", b"&a ", b"*a", b"---\n", b"\xef\xbb\xbf", b"\\ud800", b"_xD800_", b"99999999"]


def _places(data):
    steps = list(data) if isinstance(data, dict) else range(len(data))
    for step in steps:
        yield data, step
        if isinstance(data[step], dict | list):
            yield from _places(data[step])


def changed(data, rng):
    """The data with a few values replaced, moved, repeated, wrapped or dropped."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice((1, 1, 2, 3))):
        places = list(_places(data))
        if not places:
            break
        (holder, step), (other, other_step) = rng.choice(places), rng.choice(places)
        borrowed, odd = copy.deepcopy(other[other_step]), copy.deepcopy(rng.choice(_ODD))
        match rng.randrange(8):
            case 0:
                del holder[step]
            case 1:
                holder[step] = borrowed
            case 2:
                holder[step] = [holder[step]]
            case 3 if isinstance(holder, list):
                holder.append(copy.deepcopy(holder[step]))
            case 3:
                names = (other_step, odd, "id", "retired", "reserved", "replaces")
                holder[str(rng.choice(names))] = rng.choice((borrowed, odd, True))
            case _:
                holder[step] = odd
    return data


def scratched(content, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        content = content[:start] + rng.choice(_SYNTAX) + content[start + rng.choice((0, 1, 9)) :]
    return content


def _json(data):
    return json.dumps(data).replace(f'"{_DEEP}"', "[" * 900 + "]" * 900).encode()


def _csv(rows):
    cells = ([str(cell) for cell in row] if isinstance(row, list) else [str(row)] for row in rows)
    csv.writer(text := io.StringIO()).writerows(cells)
    return text.getvalue().encode(errors="surrogatepass")


def _xlsx(content, rng):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as whole,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        target = rng.choice([n for n in whole.namelist() if "sheet" in n or "Strings" in n])
        for name in whole.namelist():
            parts = whole.read(name).split(separator := rng.choice((b'"', b">")))
            if name == target:
                index = rng.randrange(len(parts))
                odd = str(rng.choice(_ODD)).encode(errors="replace")
                tail = parts[index][parts[index].find(b"<") :] if separator == b">" else b""
                parts[index] = rng.choice((odd + tail, rng.choice(parts)))
            new.writestr(name, separator.join(parts))
    return out.getvalue()


@cache
def _valid():
    catalog = catalog_of(document := of_every_kind())
    whole = matrix_of(starter()).select(Selection.named(starter(), {"toolchain": ["iree"]}))
    first = next(iter(whole)).module.source.model.name
    one_model = whole.select(Selection.named(starter(), {"model": [first]}))
    results = [
        measured(run, spread=0.5, count=9, duration_seconds=2, tool_versions={"a": "1"})
        for run in runs_of(catalog).values()
    ][:2]
    benchmark = {
        "name": "main/real_time",
        "run_name": "main",
        "run_type": "iteration",
        "iterations": 9,
    }
    benchmark |= {"real_time": 1.5, "cpu_time": 1.4, "time_unit": "ms", "items_per_second": 3}
    mean = benchmark | {"run_type": "aggregate", "aggregate_name": "mean", "repetitions": 2}
    return {
        "catalog": document,
        "iree": json.loads(b"".join(export(one_model, "iree-execution"))),
        "tables": {
            kind: list(
                csv.reader(io.StringIO(exported(catalog, "csv", kind).content.decode("utf-8-sig")))
            )
            for kind in ("models", "devices", "op_capabilities")
        },
        "xlsx": exported(catalog, "xlsx", "devices").content,
        "results": [json.loads(line) for line in lines_of(results).splitlines()],
        "google": {
            "context": {"date": "2025-03-01T12:00:00+00:00", "host_name": "a"},
            "benchmarks": [benchmark, mean],
        },
    }


def _damaged(form, rng):
    valid = _valid()
    match form:
        case "google":
            content = _json(changed(valid["google"], rng))
            return Source("test.json", rng.choice((content, scratched(content, rng))))
        case "json" | "iree":
            return Source("test.json", _json(changed(valid.get(form, valid["catalog"]), rng)))
        case "yaml":
            text = yaml.dump(valid["catalog"], Dumper=yaml.CSafeDumper, default_flow_style=None)
            return Source("test.yaml", scratched(text.encode(), rng))
        case "csv":
            kind, rows = rng.choice(list(valid["tables"].items()))
            content = rng.choice((_csv(changed(rows, rng)), scratched(_csv(rows), rng)))
            return Source(f"{kind}.csv", content)
        case "xlsx":
            return Source("devices.xlsx", _xlsx(valid["xlsx"], rng))
    results = changed(valid["results"], rng)
    lines = b"\n".join(map(_json, results))
    return Source(
        "results", rng.choice((lines, scratched(lines, rng), _json({"results": results})))
    )


FORMS = ("json", "yaml", "iree", "csv", "xlsx", "results", "google")


def prepare():
    """Store what the damaged files refer to."""
    stored(of_every_kind())
    import_results([("base", io.BytesIO(_json(_valid()["results"])))], "tester", commit="base")


def is_accepted(form, seed):
    """Store one damaged file, and use what it brought. Only a clear refusal is caught."""
    source = _damaged(form, random.Random(seed))
    with transaction.atomic():
        try:
            if form in ("results", "google"):
                run = _valid()["results"][0]["id"] if form == "google" else None
                files = [(source.name, io.BytesIO(source.content))]
                import_results(files, "tester", commit="head", run=run)
            else:
                outcome = import_files([source], TESTER, force=True)
        except BenchgridError as error:
            assert 0 < len(str(error)) < 100_000
            transaction.set_rollback(True)
            return False
        if form in ("results", "google"):
            _use_results()
        else:
            _use_catalog(outcome)
        transaction.set_rollback(True)
    return True


def _use_catalog(outcome):
    outcome.report()
    catalog = store.current()
    again = read_files([Source("again.yaml", exported(catalog, "yaml", "").content)])
    assert runs_of(again) == runs_of(catalog) == runs_of(outcome.after)


def _use_results():
    for form in exporting.FORMATS.values():
        assert b"".join(form.write(Measurement.objects.all()))
    with suppress(BenchgridError):  # The two may have no metric in common.
        comparison = comparing.compare(base="base", head="head", filters={})
        for form in REPORT_FORMATS:
            assert wording.written(comparison, form)
