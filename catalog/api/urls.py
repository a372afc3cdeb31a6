"""Routes under /api/v1/."""

from django.urls import path

from catalog.api import entries, files, history, ops
from catalog.api.routes import KIND_OF_ROUTE

urlpatterns = [
    path("catalog/", files.CatalogFile.as_view(), name="api-catalog"),
    path("catalog/schema/", files.FileSchema.as_view()),
    path("inspect-model/", ops.InspectModel.as_view()),
    path("import-ops/", ops.ImportOps.as_view()),
    path("history/", history.CatalogHistory.as_view()),
    # What is done to an entry comes before its name, since a name may end in anything.
    path("history/<kind>/<name:name>/", history.EntryHistory.as_view()),
    path("restore/<kind>/<name:name>/", history.Restore.as_view()),
    path("successors/<kind>/<name:name>/", history.Successor.as_view()),
    path("variants/<kind>/<name:name>/", history.Variants.as_view()),
]
for route, kind in KIND_OF_ROUTE.items():
    urlpatterns += [
        path(f"{route}/", entries.EntryList.as_view(kind=kind), name=f"api-{route}"),
        path(f"{route}/<name:name>/", entries.EntryDetail.as_view(kind=kind)),
    ]
