"""The OpenAPI schema and its browser."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from drf_spectacular import renderers
from drf_spectacular.views import SpectacularAPIView
from rest_framework.exceptions import NotAuthenticated
from rest_framework.renderers import TemplateHTMLRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchgrid.api.json import Renderer
from catalog.api.operations import read_query


class _WithoutParameters(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        read_query({}, request.query_params)


class SchemaView(_WithoutParameters, SpectacularAPIView):
    renderer_classes = [renderers.OpenApiJsonRenderer2, *SpectacularAPIView.renderer_classes]


class DocsView(_WithoutParameters):
    """Swagger UI from our own static files, on a page with no inline script or style."""

    renderer_classes = [TemplateHTMLRenderer]
    schema = None

    def get(self, request: Request) -> Response:
        return Response(template_name="benchgrid/api_docs.html")

    def handle_exception(self, exc: Exception) -> Any:
        accepts = self.request.headers.get("Accept", "")
        if isinstance(exc, NotAuthenticated) and "text/html" in accepts:
            return redirect_to_login(self.request.path)
        self.request.accepted_renderer = Renderer()  # An error is JSON here too.
        self.request.accepted_media_type = Renderer.media_type
        return super().handle_exception(exc)
