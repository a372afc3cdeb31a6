import contextlib
import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import OperationalError, connection, models
from django.utils import timezone

from benchgrid.environment import BUSY_SECONDS
from catalog.permissions import Scope

USE_RESOLUTION = timedelta(minutes=10)


class Installation(models.Model):
    """The mark that `init` has finished once, and so never again loads the starter catalog."""

    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        permissions = [*Scope.choices]  # Django needs some model to hang them on.


class Token(models.Model):
    """A credential for the API. Only the digest of its secret is kept."""

    name = models.CharField(max_length=100, help_text="What uses it. History shows this name.")
    scope = models.CharField(
        max_length=10,
        choices=Scope,
        default=Scope.READ,
        help_text="Give benchmark machines the scope that records results.",
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        verbose_name="owner",
        help_text="Optional. The token can do no more than its owner, and ends with the account.",
    )
    expires_at = models.DateTimeField(null=True, blank=True, help_text="Empty for never.")
    prefix = models.CharField(max_length=12, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(scope__in=Scope.values), name="token_scope")
        ]

    def __str__(self) -> str:
        return self.name

    def issue(self) -> str:
        """Save the token with a new secret, and return the secret."""
        secret = f"bg_{secrets.token_hex(24)}"
        self.prefix, self.digest = secret[:11], digest_of(secret)
        self.save()
        return secret

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at and self.expires_at <= timezone.now():
            return "expired"
        return "disabled with its owner" if self.user and not self.user.is_active else "active"

    def note_use(self) -> None:
        """Record the use now and then. A read must neither wait for a writer nor fail with it."""
        now = timezone.now()
        if self.last_used_at and now - self.last_used_at < USE_RESOLUTION:
            return
        _wait_for_writers(0)
        try:
            with contextlib.suppress(OperationalError):
                Token.objects.filter(pk=self.pk).update(last_used_at=now)
        finally:
            _wait_for_writers(BUSY_SECONDS)


def digest_of(secret: str) -> str:
    # The secret holds 192 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


def revoke(tokens: models.QuerySet[Token]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def _wait_for_writers(seconds: int) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
