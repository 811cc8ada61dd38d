"""Django settings, read from the environment; docs/settings.md lists the variables."""

import os
import secrets
from pathlib import Path

import environ
from django.conf import global_settings
from django.utils.csp import CSP
from filelock import FileLock
from xstatic.pkg import leaflet

from accounts.addresses import allowed_hosts, site_origin
from pipeline.core.folders import data_folder
from pipeline.core.locales import SITE_LANGUAGES, compiled_catalogues

env = environ.Env()
PACKAGE = Path(__file__).parent
DATA = data_folder()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)


def _generated_secret() -> str:
    path = DATA / "secret-key"
    with FileLock(DATA / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


SECRET_KEY = env.str("CLASSTAG_SECRET_KEY", "") or _generated_secret()
DEBUG = env.bool("CLASSTAG_DEBUG", False)
# `serve --host` sets this for the processes that it starts.
LISTEN_HOST = env.str("CLASSTAG_HOST", "127.0.0.1")
WEB_WORKERS = env.int("CLASSTAG_WEB_WORKERS", min(os.cpu_count() or 1, 8))
SITE_URL = site_origin(env.str("CLASSTAG_URL", ""))
PUBLIC = env.bool("CLASSTAG_PUBLIC", False)
WATCH = env.bool("CLASSTAG_WATCH", True)
RESCAN_MINUTES = env.float("CLASSTAG_RESCAN_MINUTES", 5)
API_RATE = env.int("CLASSTAG_API_RATE", 3000)
UPLOAD_MAX_SIZE = 4 * 2**30
DATA_UPLOAD_MAX_NUMBER_FILES = 500
ALLOWED_HOSTS = allowed_hosts(LISTEN_HOST, SITE_URL)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains and preloading would bind the owner's other sites, which is not ours to do.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_CSP = {
    "default-src": [CSP.SELF],
    # Remote pictures and map tiles may be anywhere.
    "img-src": [CSP.SELF, "data:", "http:", "https:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pipeline",
    "browse",
    "moderation",
    "administration",
    "accounts",
    "classtag_site",
]
MIDDLEWARE = [
    "classtag_site.slow_clients.middleware",
    "accounts.middleware.known_host",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.access",
    "classtag_site.repair.RebuildSnapshotMiddleware",
]
ROOT_URLCONF = "classtag_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "classtag_site.templatetags.constant",
                "classtag_site.templatetags.wording",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db() | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "classtag.sqlite3",
            "CONN_MAX_AGE": None,
            # A transaction that starts as a reader cannot wait for the write lock, so all start as writers.
            # Mapped into memory, the file is read with no system calls, and all connections share its pages.
            "OPTIONS": {
                "init_command": f"PRAGMA journal_mode=WAL; PRAGMA mmap_size={1 << 30}",
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "pipeline.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "browse:home"
REDIS_URL = env.str("REDIS_URL", "")

LANGUAGE_CODE = "en"
LANGUAGES = list(SITE_LANGUAGES.items())
LOCALE_PATHS = [compiled_catalogues()]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = env.str("CLASSTAG_TIME_ZONE", "UTC")

STATIC_URL = "/static/"
# A wheel holds the folder inside this package; a checkout holds it beside.
STATICFILES_DIRS = [
    PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "static",
    ("leaflet", leaflet.BASE_DIR),
]
STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "classtag_site.static_files.RememberingStorage"}}
WHITENOISE_USE_FINDERS = True
MAP_TILES = env.str("CLASSTAG_MAP_TILES", "")
MAP_CREDIT = env.str("CLASSTAG_MAP_CREDIT", "")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": [
        "classtag_site.parsers.ShallowJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.throttles.PerMinute"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
SPECTACULAR_SETTINGS = {
    "TITLE": "ClassTag",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    # The schemas of Structs are in the JSON Schema that 3.1 adopted.
    "OAS_VERSION": "3.1.0",
    "TAGS": [{"name": "browse", "description": "Photos, facets and concepts. All filters given must hold."}],
    "SORT_OPERATION_PARAMETERS": False,
    "ENUM_NAME_OVERRIDES": {
        "RunKind": "pipeline.models.Run.Kind",
        "QuestionKindChoice": "pipeline.core.questions.QuestionKind",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR", "propagate": False},
        "pipeline": {"handlers": ["console"], "level": "WARNING", "propagate": False},
    },
}
