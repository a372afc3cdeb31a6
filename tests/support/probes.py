"""The site's routes plus views that stand for any other, to test what all views share."""

import itertools

from django.http import StreamingHttpResponse
from django.urls import path
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

from benchgrid import urls
from catalog.permissions import Scope, actor


class Echo(GenericAPIView):
    post_scope = Scope.WRITE

    def get(self, request):
        return self.get_paginated_response(self.paginate_queryset(range(250)))

    def post(self, request):
        return Response({"actor": actor(request), "data": request.data})

    delete = post


def endless(request):
    return StreamingHttpResponse(itertools.repeat(b"x" * 2**16))


def broken(request):
    return StreamingHttpResponse(b"x" * (1000 // left) for left in (2, 1, 0))


def page_that_fails(request):
    """Tests make `Echo.get` raise."""
    return Echo().get(request)


urlpatterns = [
    *(path(f"api/echo/{scope.value}/", Echo.as_view(post_scope=scope)) for scope in Scope),
    path("api/endless/", endless),
    path("api/broken/", broken),
    path("fails/", page_that_fails),
    *urls.urlpatterns,
]
handler400, handler403 = urls.handler400, urls.handler403
handler404, handler500 = urls.handler404, urls.handler500
