"""Settings, all from the environment; docs/deployment.md lists the variables."""

from django.utils.functional import SimpleLazyObject

from benchgrid import environment as env

HOME = env.home()
DATABASES = {"default": env.database(HOME)}
# Lazy, so that a command which signs nothing needs no writable home.
SECRET_KEY = env.text("BENCHGRID_SECRET_KEY") or SimpleLazyObject(lambda: env.stored_secret(HOME))
DEBUG = env.flag("BENCHGRID_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CATALOG_REVIEWER = "benchmarks.impact.review"

INSTALLED_APPS = [
    "benchgrid",
    "benchmarks",
    "catalog",
    # The URLs discover the admin modules, so that commands do not import them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "benchgrid.urls"
STATIC_URL = "/static/"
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
