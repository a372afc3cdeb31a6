import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.core.entries import CompileConfig, Device, Model, OpCapability, Term
from catalog.core.origins import Importer
from catalog.core.problems import BenchgridError
from catalog.files.bundle import Bundle
from catalog.files.exporting import exported
from catalog.files.source import Source
from catalog.files.tables import FLAT_KINDS
from catalog.importing import read_files
from catalog.starter import starter_sources
from tests.support.catalogs import added, catalog_of, edited, small
from tests.support.random_catalogs import random_document

SMALL = catalog_of(small())
TRAPS = [
    *("=1+1", "==1+1", "'=1", "''-x", "-O3", "+1", "@x", "'a", "#N/A", "'#REF!", "# note", "1.10"),
    *(
        "a b",
        "a,b",
        "a;b",
        "a|b",
        "-a,",
        "[x]",
        "{x}",
        '"x"',
        "a=b",
        "a: b",
        "a\nb",
        "a\r\nb",
        "\t=",
    ),
    *("_x000D_", "_x0041\x01", "\\", "é", "TRUE", "null", "010", "3"),
]
texts = st.lists(
    st.sampled_from(TRAPS)
    | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufffe\uffff$*")),
    max_size=2,
).map("".join)


def assert_reads_back(catalog, kinds=FLAT_KINDS):
    files = [exported(catalog, "csv", kind) for kind in kinds]
    for group in (files, [exported(catalog, "xlsx", kind) for kind in kinds]):
        bundle = Bundle([Source(file.filename, file.content) for file in group], catalog)
        assert bundle.problems == []
        assert len(bundle.drafts) == sum(len(catalog.all(FLAT_KINDS[kind])) for kind in kinds)
        after = Importer(catalog, {}, prune=(), force=True).apply(bundle.drafts)
        assert [new for old, new in after.differences(catalog) if not old or old.origin] == []
        assert [exported(after, "csv", kind) for kind in kinds] == files


@pytest.mark.parametrize("seed", range(4))
def test_a_random_catalog_reads_back(seed):
    assert_reads_back(catalog_of(random_document(seed)))


def test_the_starter_catalog_reads_back():
    assert_reads_back(read_files(starter_sources()))


@settings(max_examples=100)
@given(st.lists(texts, min_size=1, max_size=3))
def test_any_text_reads_back(items):
    words = [item for item in items if item.strip()] or ["x"]
    options = {word.strip(): item for word, item in zip(words, reversed(items), strict=False)}
    catalog = edited(SMALL, CompileConfig, "fast", flags=items, options=options, name=words[0])
    catalog = edited(catalog, Device, "phone", runner=items, tags=words, os=items[0])
    catalog = edited(catalog, Device, "server", runner=items[0], description=items[-1])
    catalog = edited(catalog, Model, "vision", inputs=items, aliases=words, ops=words)
    assert_reads_back(catalog, ["compile_configs", "devices", "models"])


def test_retired_reserved_and_renamed_entries_read_back():
    catalog = edited(SMALL, Term, "architecture/x86", name="amd64")
    catalog = edited(catalog, Model, "vision", retired=True, fetch=False)
    catalog = added(catalog, Model, name="vision", reserved=True)
    for retired in (True, False):
        op = {"backend": "kiln/cpu", "version": "1.10", "op": "Add", "texture": retired}
        catalog = added(catalog, OpCapability, **op, retired=retired)
    assert_reads_back(catalog)


def test_cells_are_plain_where_they_can_be_and_never_formulas():
    fields = {"flags": ["-O3", "--x=a b"], "options": {"a": "1", "b": "2"}, "tags": ["x", "y"]}
    catalog = edited(SMALL, CompileConfig, "fast", name="==1+1", **fields)
    text = exported(catalog, kind="compile-configs").content.decode()
    row = next(csv.DictReader(io.StringIO(text)))
    assert [row[name] for name in ("name", *fields)] == [
        "'==1+1",
        "'-O3 '--x=a b'",
        "a=1; b=2",
        "x, y",
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(exported(catalog, "xlsx").content))["compile_configs"]
    assert sheet["B2"].value == "==1+1"
    assert {cell.data_type for row in sheet.rows for cell in row if cell.value} == {"s"}


def test_a_cell_that_xlsx_would_cut_short_is_refused():
    catalog = edited(SMALL, CompileConfig, "fast", flags=["x" * 40_000])
    with pytest.raises(BenchgridError, match="'fast' has more in 'flags'"):
        exported(catalog, "xlsx")
