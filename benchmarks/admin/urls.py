"""Routes under /admin/. The site's own check asks for the scope `read` on each."""

from django.contrib import admin
from django.urls import path

from benchmarks.admin import cells, front, matrix, ops, results, runs, snapshots, suites, uploads

app_name = "benchmarks"

urlpatterns = [
    path(route, admin.site.admin_view(view), name=name)
    for route, view, name in (
        ("find/", front.find, "find"),
        ("findings/", front.all_findings, "findings"),
        ("matrix/", matrix.page, "matrix"),
        ("matrix/skip/", cells.skip, "skip"),
        ("runs/", cells.runs, "runs"),
        ("runs/<str:prefix>/", runs.page, "run"),
        ("results/<str:model>/", results.of_model, "model_results"),
        ("uploads/", uploads.listing, "uploads"),
        ("uploads/<int:number>/withdraw/", uploads.withdrawal, "withdrawal"),
        ("blocks/", suites.as_typed, "blocks"),
        ("ops/", ops.tables, "ops"),
        ("coverage/", ops.coverage, "coverage"),
        ("snapshots/", snapshots.listing, "snapshots"),
        ("snapshots/diff/", snapshots.difference, "diff"),
    )
]
