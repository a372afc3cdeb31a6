"""Routes under /api/v1/."""

from django.urls import path

from benchmarks.api import ids, matrix

urlpatterns = [
    path("composite-ids/", ids.CompositeIds.as_view()),
    path("matrix/", matrix.MatrixPage.as_view(), name="api-matrix"),
    path("exports/<format>/", matrix.Export.as_view(), name="api-export"),
    path("runs/<path:id>/", matrix.Run.as_view(), name="api-run"),
]
