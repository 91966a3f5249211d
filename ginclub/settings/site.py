"""Apps, middleware, templates, languages and static files."""

import hashlib
from pathlib import Path

from ginclub.settings.club import GINCLUB_DATA
from ginclub.settings.environment import env, one_of
from ginclub.text.catalogs import compiled_folder

_PACKAGE = Path(__file__).resolve().parent.parent

# Each has its pages in `urls` and its API in `api_urls`.
GINCLUB_APPS = [
    "ginclub.accounts",
    "ginclub.notices",
    "ginclub.operations",
    "ginclub.setup",
    "games",
    "games.learn",
    "games.coach",
    "games.review",
    "games.daily",
    "lobby",
    "lobby.afterword",
    "lobby.talk",
    "lobby.ratings",
    "lobby.statistics",
    "lobby.championships",
    "lobby.organiser",
    "lobby.pairing",
    "lobby.news",
    "moderation",
]

INSTALLED_APPS = [
    "ginclub",
    *GINCLUB_APPS,
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "ginclub.web.repeats.answer_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "ginclub.web.middleware.guard",
    "django.middleware.common.CommonMiddleware",
    "ginclub.accounts.pages.middleware.PlayerMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "ginclub.web.middleware.ExplainRefusals",
]

ROOT_URLCONF = "ginclub.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [
            (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "ginclub.templatetags.slots",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ginclub.state.identity.context",
                "ginclub.accounts.signin.policy.context",
            ],
        },
    }
]

# Each but the first has its catalogs in ginclub/locale/, where pt-br would be pt_BR.
LANGUAGES = [
    ("en", "English"),
    ("ru", "Русский"),
]
LANGUAGE_CODE = one_of("GINCLUB_LANGUAGE", *dict(LANGUAGES))
GINCLUB_LANGUAGE_IS_SET = "GINCLUB_LANGUAGE" in env
LANGUAGE_COOKIE_AGE = 365 * 86400
LOCALE_PATHS = [compiled_folder(GINCLUB_DATA)]
TIME_ZONE = "UTC"


def _fingerprint() -> str:
    apps = (_PACKAGE.parent.joinpath(*app.split(".")) for app in ["ginclub", *GINCLUB_APPS])
    files = sorted(path for app in apps for path in app.glob("static/**/*.*"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


# Files are served from where they lie, with no collecting step. A release that changes
# one changes the prefix, so browsers may keep them long.
STATIC_URL = f"/static/{_fingerprint()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * 86400
