from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from benchgrid import failures
from benchgrid.api.docs import DocsView, SchemaView

admin.autodiscover()

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/catalog/", include("catalog.admin.urls")),
    path("admin/", include("benchmarks.admin.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("benchmarks.api.urls")),
    path("api/v1/", include("catalog.api.urls")),
    path("api/v1/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/v1/docs/", DocsView.as_view(), name="api-docs"),
]

handler400 = failures.bad_request
handler403 = failures.forbidden
handler404 = failures.not_found
handler500 = failures.server_error
