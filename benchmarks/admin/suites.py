"""What a suite's blocks give: as saved, and as they are being typed."""

from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from benchmarks.grid.blocks import block_yields
from benchmarks.matrix.validity import check_matrix
from catalog import models, store
from catalog.admin.base import EntryAdmin
from catalog.core.documents import Draft
from catalog.core.edits import apply
from catalog.core.entries import Suite
from catalog.core.frozen import Catalog
from catalog.core.keys import new_key
from catalog.core.problems import InvalidError
from catalog.core.shapes.base import reading_field


def context(catalog: Catalog, suite: Suite) -> dict[str, Any]:
    """What `benchmarks/yields.html` needs."""
    return {
        "blocks": [
            {
                "yield": found,
                "factors": [
                    (count, noun)
                    for noun, count in found.factors.items()
                    if count != 1 or noun in ("model", "device")
                ],
                "causes": [
                    (count, cause, found.examples[cause])
                    for cause, count in found.incompatible.most_common()
                ],
            }
            for found in block_yields(catalog, suite)
        ]
    }


@require_POST
def as_typed(request: HttpRequest) -> HttpResponse:
    """The panel for the blocks of a suite's form, which is sent whole. Nothing is saved."""
    catalog, name = store.current(), new_key()
    controls = cast(EntryAdmin, admin.site.get_model_admin(models.Suite)).controls(catalog)
    try:
        with reading_field("blocks"):
            blocks = controls["blocks"].read("blocks", dict(request.POST.lists()))
        tried = apply(catalog, [Draft(Suite, {"name": name, "blocks": blocks})])
        check_matrix(tried)
        shown = context(tried, tried.find(Suite, name))
    except InvalidError as error:
        shown = {"problems": [_worded(problem.path, problem.message) for problem in error.problems]}
    return TemplateResponse(request, "benchmarks/yields.html", shown | {"unsaved": True})


def _worded(path: tuple[str | int, ...], message: str) -> str:
    match path:
        case ("blocks", int(number), str(field), *_):
            return f"Block {number + 1}, {field.replace('_', ' ')}: {message}"
    return message
