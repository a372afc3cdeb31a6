import pytest

from catalog.core.edits import apply
from catalog.core.entries import Model
from catalog.core.problems import InvalidError
from catalog.editing.variants import variant_drafts
from tests.support.catalogs import added, catalog_of, edited, key, small

CATALOG = edited(catalog_of(small()), Model, "speech", checksum="a" * 64)


def with_variants(catalog, name, values, suffix, **changes):
    drafts = variant_drafts(catalog, catalog.find(Model, name), values, suffix, changes)
    return apply(catalog, drafts)


@pytest.mark.parametrize("suffix", ["batch-{value}", "-batch-{value}", "batch", "batch-"])
def test_each_value_gives_an_entry_with_a_suffixed_key(suffix):
    catalog = with_variants(CATALOG, "speech", ["1", "16"], suffix, inputs=["{value}x80xf32"])
    for size in (1, 16):
        variant = catalog.find(Model, f"speech-batch-{size}")
        assert variant.key == f"{key('speech')}-batch-{size}"
        assert (variant.inputs, variant.entry) == ((f"{size}x80xf32",), "listen")
        assert (variant.aliases, variant.checksum) == ((), "a" * 64)


def test_a_variant_of_a_variant_by_the_same_suffix_is_its_sibling():
    catalog = with_variants(CATALOG, "speech", ["16"], "batch")
    catalog = with_variants(catalog, "speech-batch-16", ["64"], "batch")
    assert catalog.find(Model, "speech-batch-64").key == f"{key('speech')}-batch-64"


def test_a_variant_from_another_file_does_not_inherit_the_checksum():
    catalog = with_variants(CATALOG, "speech", ["8"], "int{value}", source="int{value}.tflite")
    assert catalog.find(Model, "speech-int8").checksum == ""


@pytest.mark.parametrize("values", [[], ["a b"], ["a:1"], [""]])
def test_values_that_cannot_stand_in_a_key_are_refused(values):
    with pytest.raises(InvalidError, match=r"^values: "):
        with_variants(CATALOG, "speech", values, "batch")


def test_a_suffix_that_looks_like_the_end_of_the_uuid_leaves_it_whole():
    uuid = "5b0e6c1e-8f0b-4d53-9a57-bc1f6f3b2a11"
    catalog = added(CATALOG, Model, key=uuid, name="bert", format="onnx")
    catalog = with_variants(catalog, "bert", ["16"], "b{value}")
    assert catalog.find(Model, "bert-b16").key == f"{uuid}-b16"
