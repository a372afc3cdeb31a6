import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from catalog.core.entries import Backend, CompileConfig, Model, Rule, Suite, Term
from catalog.files.source import Source
from catalog.files.writing import FORMATS, catalog_document, dump
from catalog.importing import read_files
from catalog.starter import starter_sources
from tests.support.catalogs import added, catalog_of, edited, runs_of, small
from tests.support.random_catalogs import random_document

texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufffe\uffff$"))
traps = st.sampled_from(["no", "null", "~", "1.10", "010", "<<", " a\n", "a\r\nb", "- x", "*", ""])


def assert_survives(catalog):
    for file_format in FORMATS:
        content = dump(catalog_document(catalog), file_format)
        copy = read_files([Source(f"copy.{file_format}", content)])
        assert [replace(e, origin="") for e in copy] == [replace(e, origin="") for e in catalog]
        assert runs_of(copy) == runs_of(catalog)
        assert dump(catalog_document(copy), file_format) == content


@pytest.mark.parametrize("seed", range(10))
def test_a_random_catalog_survives(seed):
    assert_survives(catalog_of(random_document(seed)))


def test_the_starter_catalog_survives():
    assert_survives(read_files(starter_sources()))


@settings(max_examples=60)
@given(st.lists(texts | traps, max_size=4))
def test_any_text_survives(flags):
    options = {flag.strip() or "x": {"<<": flags} for flag in flags}
    assert_survives(
        edited(catalog_of(small()), CompileConfig, "fast", flags=flags, options=options)
    )


def test_renamed_and_retired_entries_survive_with_their_fingerprints():
    catalog = edited(catalog_of(small()), Term, "architecture/x86", name="amd64")
    catalog = added(catalog, Rule, name="r", match={"models": ["vision"]}, reason="x", runner="r")
    for kind, name, fields in [
        (Backend, "kiln/gpu", {"name": "gpu", "toolchain": "kiln"}),
        (Model, "vision", {"name": "vision", "format": "onnx"}),
        (Suite, "all", small()["suites"][0]),
    ]:
        catalog = added(edited(catalog, kind, name, retired=True), kind, **fields)
    assert_survives(catalog)
