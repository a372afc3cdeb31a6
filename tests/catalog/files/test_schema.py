import io

import jsonschema
import pytest
import yaml
from django.core.management import call_command

from catalog.core.entries import KINDS
from catalog.core.shapes import fields_of
from catalog.files.schema import entry_schema, file_schema
from catalog.files.writing import catalog_document
from tests.support.catalogs import catalog_of, small
from tests.support.site import ROOT

STARTER = ROOT / "catalog/starter"
VALIDATOR = jsonschema.Draft7Validator(file_schema())


def load(text):
    return yaml.load(text, yaml.CSafeLoader)


def test_the_published_copy_is_current():
    call_command("catalog_schema", stdout=(printed := io.StringIO()))
    published = (ROOT / "docs/catalog.schema.json").read_text()
    assert printed.getvalue() == published, (
        "Run: manage.py catalog_schema -o docs/catalog.schema.json"
    )


def test_it_is_a_schema_and_describes_every_field():
    VALIDATOR.check_schema(file_schema())
    for kind in KINDS:
        properties = entry_schema(kind)["properties"]
        assert not [name for name in fields_of(kind) if not properties[name]["description"]], kind


@pytest.mark.parametrize(
    "path", sorted(STARTER.rglob("*.yaml")), ids=lambda path: str(path.relative_to(STARTER))
)
def test_starter_files_fit(path):
    VALIDATOR.validate(load(path.read_text()))


def test_the_example_fits(shared):
    VALIDATOR.validate(load((shared / "examples/lab.yaml").read_text()))


def test_an_export_fits():
    VALIDATOR.validate(catalog_document(catalog_of(small())))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("toolchains: [{name: a, version: 1.10, tags: one, aliases: }]", True),
        ("models: [{name: later, reserved: true}]", True),
        ("models: [{name: a}]", False),
        ("models: [{name: a, format: onnx, sorce: a.onnx}]", False),
        ("modles: []", False),
        ("devices: [{name: a, kind: cpu, timeout_minutes: 0}]", False),
        ("suites: [{name: a, blocks: [{models: [a]}]}]", False),
    ],
)
def test_mistakes_show_and_shorthands_do_not(text, fits):
    assert VALIDATOR.is_valid(load(text)) == fits
