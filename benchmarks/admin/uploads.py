"""The uploads of results, and taking one back."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.links import url
from benchmarks.models import Upload
from benchmarks.results.uploads import find_upload, withdraw
from catalog.admin.pages import render
from catalog.admin.paging import Paged
from catalog.core.problems import ConflictError, NotFoundError
from catalog.permissions import Scope, actor, require

_UPLOADS_A_PAGE = 50


def listing(request: HttpRequest) -> HttpResponse:
    page = Paged(request, Upload.objects.all(), _UPLOADS_A_PAGE, "uploads")
    return render(request, "benchmarks/uploads.html", "Uploads of results", page=page)


def withdrawal(request: HttpRequest, number: int) -> HttpResponse:
    require(request, Scope.WRITE)
    try:
        upload = find_upload(number)
    except NotFoundError as error:
        raise Http404(error) from None
    if request.method != "POST":
        crumbs = [("Uploads of results", url("uploads"))]
        return render(
            request,
            "benchmarks/withdrawal.html",
            f"Withdraw upload {number}",
            crumbs=crumbs,
            upload=upload,
        )
    try:
        withdraw(number, actor(request))
        messages.success(request, f"Withdrew upload {number}.")
    except ConflictError as error:
        messages.error(request, str(error))
    return redirect(url("uploads"))
