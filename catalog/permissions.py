"""Who may do what. Every admin page and API view asks here, for users and tokens alike."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import TextChoices
from django.http import HttpRequest


class Scope(TextChoices):
    """What a request needs. Each scope includes those before it."""

    READ = "read", "Read"
    RESULTS = "results", "Read, and record results"
    WRITE = "write", "Read, record results, and edit the catalog"

    @property
    def and_wider(self) -> list["Scope"]:
        scopes = list(Scope)
        return scopes[scopes.index(self) :]


def allows(request: HttpRequest, scope: Scope) -> bool:
    """Whether the request may act in the scope. A token can do no more than its owner."""
    if token := getattr(request, "auth", None):
        if token.scope not in scope.and_wider:
            return False
        if token.user is None:
            return True
    return any(request.user.has_perm(f"benchgrid.{held.value}") for held in scope.and_wider)


def require(request: HttpRequest, scope: Scope) -> None:
    """Answer 403 unless the request may act in the scope."""
    if not allows(request, scope):
        raise PermissionDenied(_refusal(scope))


def actor(request: HttpRequest) -> str:
    """Who made the request, as history names them."""
    token = getattr(request, "auth", None)
    return f"token {token.name}" if token else request.user.get_username()


class HasScope:
    """The permission of every API view: safe methods need `read`, and the others `write`.

    A view whose POST needs less says so: `post_scope = Scope.READ`. The class has no base in DRF,
    since commands import this module.
    """

    def has_permission(self, request: HttpRequest, view: Any) -> bool:
        scope = Scope.WRITE
        if request.method in ("GET", "HEAD", "OPTIONS"):
            scope = Scope.READ
        elif request.method == "POST":
            scope = getattr(view, "post_scope", Scope.WRITE)
        self.message = _refusal(scope)
        return allows(request, scope)

    def has_object_permission(self, request: HttpRequest, view: Any, obj: Any) -> bool:
        return True  # Scopes cover the whole catalog.


class ScopedAdmin:
    """A mixin that gives a ModelAdmin or an inline the same permissions as the API."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return allows(request, Scope.READ)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return allows(request, Scope.READ)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return allows(request, Scope.WRITE)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return allows(request, Scope.WRITE)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return allows(request, Scope.WRITE)


def _refusal(scope: Scope) -> str:
    return f"This needs the scope '{scope.value}', which your token or role does not give."
