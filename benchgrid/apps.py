from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class BenchgridConfig(AppConfig):
    name = "benchgrid"
    verbose_name = "API access"
    default = True

    def ready(self) -> None:
        from benchgrid import roles

        post_migrate.connect(roles.synchronize, sender=self)


class AdminConfig(admin_apps.SimpleAdminConfig):
    """The URLs discover the admin modules, so that commands do not import them."""

    default_site = "benchgrid.logins.AdminSite"
