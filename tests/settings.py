"""The club's settings, cut off from any real club that this shell may point at."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(20_000)  # as the `ginclub` command does
atexit.register(gc.freeze)

for name in list(os.environ):
    if name.startswith(("GINCLUB_", "ANYMAIL_", "CELERY_")) or name in (
        "DATABASE_URL",
        "EMAIL_URL",
    ):
        del os.environ[name]
os.environ["GINCLUB_DATA"] = tempfile.mkdtemp(prefix="ginclub-test-")
atexit.register(shutil.rmtree, os.environ["GINCLUB_DATA"], ignore_errors=True)
if postgres := os.environ.get("TEST_POSTGRES_URL"):
    os.environ["DATABASE_URL"] = f"{postgres}/postgres"

from ginclub.settings import *  # noqa: E402, F403
from ginclub.settings import DATABASES, GINCLUB_DATA  # noqa: E402

if postgres:
    DATABASES["default"]["TEST"] = {"TEMPLATE": os.environ["TEST_POSTGRES_TEMPLATE"]}
else:
    # On disk, as in a real club: a database in memory has no WAL and locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(GINCLUB_DATA / "test.sqlite3")}

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
GINCLUB_ACME_URL = "https://127.0.0.1:9/no-authority"  # no test may reach a real one
WHITENOISE_AUTOREFRESH = True  # or each new test client would index every static file
