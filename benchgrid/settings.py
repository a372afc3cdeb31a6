"""Settings, all from the environment; docs/deployment.md lists the variables."""

from datetime import timedelta
from pathlib import Path

from django.utils.functional import SimpleLazyObject

from benchgrid import __version__
from benchgrid import environment as env

VERSION = __version__
HOME = env.home()
DATABASES = {"default": env.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Lazy, so that a command which signs nothing needs no writable home.
SECRET_KEY = env.text("BENCHGRID_SECRET_KEY") or SimpleLazyObject(lambda: env.stored_secret(HOME))
DEBUG = env.flag("BENCHGRID_DEBUG")
TIME_ZONE = "UTC"
USE_I18N = False
LOGGING_CONFIG = None  # wsgi.py sets up the server's log; commands need none.

CATALOG_REVIEWER = "benchmarks.matrix.changes.impact.review"

INSTALLED_APPS = [
    "benchgrid",
    "benchmarks",
    "catalog",
    "benchgrid.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "benchgrid.middleware.health",
    "benchgrid.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "benchgrid.middleware.request_limits",
    "benchgrid.middleware.stream_limit",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "benchgrid.middleware.Common",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "benchgrid.failures.FailureMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "benchgrid.urls"
WSGI_APPLICATION = "benchgrid.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Served from the packages: there is nothing to collect.
WHITENOISE_ROOT = Path(__file__).parent / "static/benchgrid/root"

# The server
SERVER_WORKERS = env.number("BENCHGRID_WORKERS", 2)
SERVER_THREADS = env.number("BENCHGRID_THREADS", 48, minimum=2)
SERVER_ACCESS_LOG = env.flag("BENCHGRID_ACCESS_LOG")
DATA_UPLOAD_MAX_MEMORY_SIZE = env.number("BENCHGRID_MAX_UPLOAD_MB", 100) * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000  # A block's selectors may list every entry.

# The public address. With https, a proxy ends TLS and says so in X-Forwarded-Proto.
PUBLIC_URL, _host = env.public_url()
_https = PUBLIC_URL.startswith("https:")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _host, *env.words("BENCHGRID_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
PROXY_COUNT = env.number("BENCHGRID_PROXIES", int(_https), minimum=0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0

# Logins
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# The pair is locked, so neither a colleague at that address nor the user elsewhere is.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "benchgrid.logins.client_address"
AXES_LOCKOUT_CALLABLE = "benchgrid.logins.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

# The API
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "benchgrid.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["catalog.permissions.HasScope"],
    "DEFAULT_PARSER_CLASSES": ["benchgrid.api.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["benchgrid.api.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "benchgrid.api.json.Negotiation",
    "DEFAULT_PAGINATION_CLASS": "benchgrid.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "benchgrid.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
    "PAGE_SIZE": 100,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Benchgrid",
    "DESCRIPTION": "The catalog, the matrix of runs derived from it, and their results.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SORT_OPERATIONS": False,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["catalog.permissions.HasScope"],
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "benchgrid.api.errors.describe",
    ],
}
