"""Who gets into the admin, and what happens to those who keep guessing."""

import ipaddress
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest, HttpResponse

from benchgrid.failures import refusal
from catalog.permissions import Scope, allows


class LoginForm(AdminAuthenticationForm):
    # Django's form lets any length through, which the table of failed logins cannot hold.
    username = UsernameField(max_length=150)


class AdminSite(admin.AdminSite):
    site_header = site_title = "Benchgrid"
    site_url = None
    login_form = LoginForm
    enable_nav_sidebar = False  # The header's menu leaves the width to the matrix.

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from benchmarks.admin import front  # It registers with this site, so it loads later.

        return front.page(request)

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and allows(request, Scope.READ)


def client_address(request: HttpRequest) -> str | None:
    """The address that the outermost of our proxies saw. Earlier ones are the client's claim."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    for hop in hops[-1 - settings.PROXY_COUNT :]:
        try:
            return str(ipaddress.ip_address(hop.strip()))
        except ValueError:
            continue
    return None


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = f"Too many failed logins for this user. Try again in {seconds // 60} minutes."
    response = refusal(request, 429, message)
    response["Retry-After"] = str(seconds)
    return response
