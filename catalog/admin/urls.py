"""The pages about the whole catalog. Those of each kind come from its EntryAdmin."""

from django.contrib import admin
from django.urls import path

from catalog.admin import files, history, suggestions

app_name = "catalog"

urlpatterns = [
    path(route, admin.site.admin_view(view), name=name)
    for route, view, name in (
        ("history/", history.of_catalog, "history"),
        ("import/", files.import_file, "import"),
        ("export/", files.export_catalog, "export"),
        ("suggestions/<str:section>/", suggestions.suggest, "suggestions"),
    )
]
