"""The admin of users and tokens."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.forms import CheckboxSelectMultiple, DateTimeField, DateTimeInput, ModelForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from benchgrid import models
from benchgrid.models import Token

# The roles are fixed, and each migration resets their permissions.
admin.site.unregister([Group, User])


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):
    list_display = ["username", "email", "roles", "is_active", "last_login"]
    list_filter = ["groups", "is_active"]
    readonly_fields = ["last_login", "date_joined"]
    filter_horizontal = []
    add_fieldsets = ((None, {"fields": ["username", "password1", "password2", "groups"]}),)
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["groups", "is_active", "is_staff", "is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(
            widget=CheckboxSelectMultiple,
            label="Role",
            help_text="Viewers read. Editors also edit the catalog and record results. "
            "Administrators also manage users and tokens.",
        )

    def save_model(self, request: HttpRequest, obj: User, form: ModelForm, change: bool) -> None:
        if not change:
            obj.is_staff = True  # The admin is the only place to log in to.
        super().save_model(request, obj, form, change)

    def roles(self, user: User) -> str:
        return "superuser" if user.is_superuser else ", ".join(g.name for g in user.groups.all())


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):
    list_display = ["name", "prefix", "scope", "user", "state", "expires_at", "last_used_at"]
    list_filter = ["scope"]
    list_select_related = ["user"]
    search_fields = ["name", "prefix"]
    ordering = ["-created_at"]
    actions = ["revoke"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "expires_at":  # The admin's own date and time inputs have no labels.
            widget = DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
            kwargs |= {"form_class": DateTimeField, "widget": widget, "label": "Expires at (UTC)"}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Token | None = None) -> list[str]:
        return ["scope", "user", "prefix", "state", "created_at", "last_used_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: Any, form: ModelForm, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)  # Never undoes a revocation made meanwhile.
        else:
            obj.secret = obj.issue()

    def response_add(
        self, request: HttpRequest, obj: Token, post_url_continue: str | None = None
    ) -> HttpResponse:
        # Shown in the reply itself: a message would pass through a cookie or the session.
        context = self.admin_site.each_context(request) | {"title": "New token", "token": obj}
        return TemplateResponse(request, "benchgrid/new_token.html", context)

    @admin.action(description="Revoke selected tokens", permissions=["change"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        self.message_user(request, f"Tokens revoked: {models.revoke(tokens)}.")
