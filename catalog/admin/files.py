"""Importing a file, with a preview, and exporting the catalog."""

import base64
from collections import Counter
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header

from catalog import store
from catalog.admin.pages import plural, render
from catalog.admin.review import Proposal, announce, review
from catalog.core import shapes
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.editing import notes
from catalog.files.exporting import MEDIA_TYPES, exported
from catalog.files.source import Source
from catalog.files.tables import FLAT_KINDS
from catalog.files.writing import FORMATS
from catalog.importing import import_files
from catalog.permissions import Scope, require
from catalog.store import Outcome


def import_file(request: HttpRequest) -> HttpResponse:
    require(request, Scope.WRITE)
    problems: list[str] = []
    if request.method == "POST":
        try:
            result = review(request, _proposal(request))
        except BenchgridError as error:
            problems = str(error).split("\n")
        else:
            if not isinstance(result, Outcome):
                return result
            count = len(result.differences)
            announce(request, result, f"Imported {count:,} entr{pluralize(count, 'y,ies')}.")
            return redirect("catalog:history")
    origins = Counter(
        entry.origin for entry in store.current() if entry.origin and not entry.retired
    )
    return render(
        request,
        "catalog/import.html",
        "Import a file",
        problems=problems,
        kinds=_kinds(),
        chosen_kind=request.POST.get("kind", request.GET.get("kind")),
        origins=sorted(origins.items()),
    )


def export_catalog(request: HttpRequest) -> HttpResponse:
    require(request, Scope.READ)
    if "format" not in request.GET:
        return render(
            request, "catalog/export.html", "Export the catalog", formats=FORMATS, kinds=_kinds()
        )
    try:
        file_format = shapes.Choice(*MEDIA_TYPES).read(request.GET["format"], Catalog())
    except shapes.MisfitError as misfit:
        raise BenchgridError(f"format: {misfit}") from None
    file = exported(store.current(), file_format, request.GET.get("kind", ""))
    disposition = content_disposition_header(True, file.filename)
    return HttpResponse(file.content, file.media_type, headers={"Content-Disposition": disposition})


def _kinds() -> list[tuple[str, str]]:
    return [(section, plural(kind)) for section, kind in FLAT_KINDS.items()]


def _proposal(request: HttpRequest) -> Proposal:
    """The preview carries the file in its form, so that the server keeps nothing meanwhile."""
    sent, carried = request.POST, {}
    if file := request.FILES.get("file"):
        source = Source.uploaded(file)
        carried = {"_name": source.name, "_content": base64.b64encode(source.content).decode()}
    else:
        try:
            source = Source(sent["_name"], base64.b64decode(str(sent["_content"])))
        except (KeyError, ValueError):
            raise BenchgridError("Choose a file to import.") from None
    source = replace(source, kind=sent.get("kind", ""))
    return Proposal(
        partial(import_files, [source], prune="prune" in sent, force="force" in sent),
        about=None,
        note=notes.imported([source]),
        back=request.get_full_path(),
        always_preview=True,
        carried=carried,
    )
