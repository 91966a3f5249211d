"""A real club: `manage.py serve` in a process of its own."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import requests
from django.apps import apps
from filelock import FileLock

from tests.harness.programs import Program, eventually, free_port, new_database, require

ROOT = Path(__file__).resolve().parents[2]

_MAKE_MEMBERS = """
import json, runpy
make_members = runpy.run_path({root!r} + "/tests/harness/members.py")["make_members"]
print(json.dumps(make_members({names!r}, {flags!r})))
"""
_MIGRATE = """
from django.db import connection
from ginclub.operations.upgrade import prepare_data
prepare_data()
connection.close()
"""


class Member:
    """A player of a real club, calling its API. `session` signs a browser in as them."""

    def __init__(self, url, name, email, token, session):
        self.url, self.name, self.email, self.token, self.session = url, name, email, token, session
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, body=None):
        return self.http.request(method, f"{self.url}/api/v1/{path}", json=body, timeout=30)

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None):
        return self.request("POST", path, body)


class Club(Program):
    root = ROOT

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"{self.port}.log"
        ours = ("GINCLUB_", "ANYMAIL_", "CELERY_", "DATABASE_URL", "EMAIL_URL", "DJANGO_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.environment["GINCLUB_DATA"] = str(self.folder / "data")
        self.environment |= {name: str(value) for name, value in settings.items()}
        self.process = None

    def spawn(self, *arguments):
        """A Python program with this club's settings, writing to its log."""
        with self.log.open("ab") as log:
            command = [sys.executable, *arguments]
            return subprocess.Popen(
                command, cwd=self.root, env=self.environment, stdout=log, stderr=log
            )

    @property
    def file(self):
        return Path(self.environment["GINCLUB_DATA"]) / "club.sqlite3"

    def copy_empty_tables(self):
        """Migrating takes seconds."""
        self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        shutil.copy(migrated_file(), self.file)

    def start(self):
        if self.root == ROOT and "DATABASE_URL" not in self.environment and not self.file.exists():
            self.copy_empty_tables()
        self.process = self.spawn("manage.py", "serve", "--port", str(self.port))
        eventually(self._answers, within=300, every=0.1, what="the club to open")

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).status_code in (200, 503)

    def is_healthy(self):
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).ok

    def stop(self):
        """With `kill -9`, which the club must always survive."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def command(self, *arguments, **options):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        options = {"capture_output": True, "text": True, "timeout": 300} | options
        return subprocess.run(command, cwd=self.root, env=self.environment, check=False, **options)

    def shell(self, code, **options):
        done = self.command("shell", "--no-imports", "-c", code, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def inside(self, work):
        """What `work()` gives when it is called on this club's data. Only for SQLite."""
        from tests.harness.inside import run_on  # needs Django set up

        return run_on(self.file, work)

    def members(self, *names, **flags):
        """New players; `flags` are their roles, such as moderator=True."""
        if self.root == ROOT and "DATABASE_URL" not in self.environment and apps.ready:
            from tests.harness.members import make_members

            made = self.inside(lambda: make_members(names, flags))
        else:
            make = _MAKE_MEMBERS.format(root=str(ROOT), names=names, flags=flags)
            made = json.loads(self.shell(make))
        return [Member(self.url, *member) for member in made]


@cache
def migrated_file():
    """An empty club's tables, made anew only when a migration or a dependency changes."""
    sources = [ROOT / "requirements.lock", *sorted(ROOT.glob("[glm]*/**/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    file = ROOT / ".pytest_cache" / f"empty-{digest[:12]}.sqlite3"
    file.parent.mkdir(exist_ok=True)
    with FileLock(f"{file}.lock"), tempfile.TemporaryDirectory(dir=file.parent) as folder:
        if not file.exists():
            Club(folder).shell(_MIGRATE)
            Path(folder, "data", "club.sqlite3").replace(file)
    return file


def migrated_database(server_url):
    """The same on PostgreSQL, as the name of a database to copy."""
    url = new_database(server_url)
    with tempfile.TemporaryDirectory() as folder:
        Club(folder, DATABASE_URL=url).shell(_MIGRATE)
    return url.rpartition("/")[2]


def migrated_postgres():
    """The URL of a new copy of it, in the pass on PostgreSQL."""
    server = require(os.environ.get("TEST_POSTGRES_URL"), "The pass on PostgreSQL")
    return new_database(server, os.environ["TEST_POSTGRES_TEMPLATE"])


class Celery(Program):
    """A club's worker or beat, as a process of its own."""

    def __init__(self, club, command):
        self.club, self.command = club, command

    def start(self):
        self.process = self.club.spawn("-m", "celery", "-A", "ginclub", self.command)

    def stop(self):
        self.process.kill()
        self.process.wait()
