"""The three groups that users are put in."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.db.models import Q

ADMINISTRATORS = "administrators"

_PRODUCT = Q(content_type__app_label__in=["catalog", "benchmarks"])
_SITE = Q(content_type__app_label="benchgrid")
ROLES = {
    "viewers": _PRODUCT & Q(codename__startswith="view_") | _SITE & Q(codename="read"),
    "editors": _PRODUCT | _SITE & Q(codename="write"),
    ADMINISTRATORS: Q(),
}


def synchronize(using: str, apps: Apps = installed, **_: Any) -> None:
    """Give each group the permissions of its role, for the models that exist after a migration."""
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        return  # Only some other app was migrated.
    for config in installed.get_app_configs():
        # Django creates them app by app, and has not reached the later apps yet.
        create_permissions(config, verbosity=0, using=using, apps=apps)
    for name, granted in ROLES.items():
        groups.get_or_create(name=name)[0].permissions.set(permissions.filter(granted))
