"""Routes under /api/v1/."""

from django.urls import path

from benchmarks.api import coverage, explaining, findings, ids, matrix, results, snapshots

urlpatterns = [
    path("composite-ids/", ids.CompositeIds.as_view()),
    path("matrix/", matrix.MatrixPage.as_view(), name="api-matrix"),
    path("exports/<format>/", matrix.Export.as_view(), name="api-export"),
    path("runs/<path:id>/", matrix.Run.as_view(), name="api-run"),
    path("explain/", explaining.Explain.as_view()),
    path("select-backend/", explaining.SelectBackend.as_view()),
    path("coverage/", coverage.Coverage.as_view()),
    path("compare-ops/", coverage.CompareOps.as_view()),
    path("snapshots/", snapshots.SnapshotList.as_view()),
    path("snapshots/<path:name>/", snapshots.SnapshotDetail.as_view()),
    path("diff/", snapshots.Diff.as_view(), name="api-diff"),
    path("results/", results.Results.as_view()),
    path("results/exports/<name>/", results.Export.as_view(), name="api-results-export"),
    path("results/durations/", results.UpdateDurations.as_view()),
    path("results/uploads/", results.UploadList.as_view()),
    path("results/uploads/<int:number>/", results.UploadDetail.as_view()),
    path("compare/", results.Compare.as_view()),
    path("check/", findings.Check.as_view()),
]
