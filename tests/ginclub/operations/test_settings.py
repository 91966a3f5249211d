import ast
import asyncio
import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from ginclub.operations.upgrade import prepare_data
from ginclub.serving.application import Application
from ginclub.settings import environment
from ginclub.web.handling import Pool
from tests.harness.club import ROOT, Club
from tests.harness.programs import free_port

WRONG = [
    ("GINCLUB_URL", "gin.example.org"),
    ("GINCLUB_URL", "https://example.org/gin"),
    ("GINCLUB_URL", "https://example.org:port"),
    ("GINCLUB_URL", "https://gin club.org"),
    ("GINCLUB_URL", "https://example.org#top"),
    ("GINCLUB_SIGNUP", "ajar"),
    ("GINCLUB_LANGUAGE", "fr"),
    ("GINCLUB_DAILY_SECONDS", "1"),
    ("GINCLUB_LIVE_SECONDS", "soon"),
    ("GINCLUB_COMPLAINT_SECONDS", "9" * 5000),
    ("GINCLUB_RATE_LIMITS", "maybe"),
    ("GINCLUB_PROXIES", "nginx"),
    ("GINCLUB_BACKUPS_KEPT", "-1"),
    ("GINCLUB_METRICS_TOKEN", "hunter2 hunter2"),
    ("GINCLUB_MAIL_FROM", "nobody"),
    ("GINCLUB_MAIL_PROVIDER", "pigeon"),
    ("GINCLUB_MAIL_HEADERS", "some"),
    ("GINCLUB_PUSH_HOSTS", "https://push.example.org/"),
    ("EMAIL_URL", "imap://me:hunter2@example.org"),
    ("DATABASE_URL", "mysql://me:hunter2@example.org/club"),
    ("DATABASE_URL", "postgres://me:hunter2@example.org"),
    ("DATABASE_URL", "sqlite://"),
    ("CELERY_BROKER_URL", "amqp://me:hunter2@example.org"),
    ("CELERY_BROKER_URL", "redis://example.org/club"),
]


@pytest.mark.parametrize(("name", "value"), WRONG, ids=lambda text: text[:40])
def test_a_wrong_setting_is_named_in_one_line_without_its_value(read_settings, name, value):
    with pytest.raises(ImproperlyConfigured, match=rf"\A{name} must be [^\n]+\Z") as refusal:
        read_settings(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_case_and_spaces_make_no_difference(read_settings):
    read = read_settings(GINCLUB_URL=" HTTPS://Gin.Example.org:443/\r", GINCLUB_SIGNUP="Closed ")
    assert (read.GINCLUB_URL, read.GINCLUB_SIGNUP) == ("https://gin.example.org", "closed")
    assert read.SESSION_COOKIE_SECURE


def test_a_dollar_is_only_a_dollar(read_settings):
    assert read_settings(GINCLUB_NAME=r"$HOME \$5").GINCLUB_NAME == r"$HOME \$5"


def test_a_cyrillic_host_is_served_as_browsers_name_it(read_settings):
    assert "xn--90ard6a.xn--p1ai" in read_settings(GINCLUB_URL="https://клуб.рф").ALLOWED_HOSTS


def test_the_settings_page_lists_exactly_what_is_read():
    page = (ROOT / "docs" / "settings.md").read_text()
    listed = set(re.findall(r"^\| `([A-Z_]+)` \|", page, re.MULTILINE))
    assert listed == environment.env.scheme.keys()


def test_only_the_settings_read_the_environment():
    others = {
        "ginclub/cli.py",  # names Django's settings module
        "ginclub/operations/checkup/machinery.py",  # looks for misspelt names
        "games/review/checking/terminal.py",  # the terminal's language, which is no club's
    }
    names = {"environ", "environb", "getenv", "getenvb", "expandvars"}

    def reads(path):
        nodes = ast.walk(ast.parse(path.read_text()))
        return any(getattr(n, key, None) in names for n in nodes for key in ("attr", "id", "name"))

    packages = ("ginclub", "games", "lobby", "moderation")
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    readers = {str(path.relative_to(ROOT)) for path in paths if reads(path)}
    assert {path for path in readers if not path.startswith("ginclub/settings/")} == others


@pytest.mark.parametrize(
    ("program", "name", "value"),
    [
        ("manage.py serve --port 0", "GINCLUB_SIGNUP", "ajar"),
        ("manage.py serve --port 0", "DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/club"),
        ("-m celery -A ginclub worker", "CELERY_BROKER_URL", ""),
        ("-m celery -A ginclub beat", "GINCLUB_URL", "example.org"),
    ],
)
def test_a_wrong_setting_stops_the_start(tmp_path, program, name, value):
    club = Club(tmp_path, **{name: value.format(port=free_port())})
    club.process = club.spawn(*program.split())
    try:
        assert club.process.wait(120) == 1
    finally:
        club.stop()
    [line] = club.log.read_text().splitlines()
    assert name in line
    assert "hunter2" not in line


def test_a_data_folder_that_cannot_be_made_is_named(settings):
    settings.GINCLUB_DATA = ROOT / "manage.py" / "data"
    with pytest.raises(CommandError, match=r"\AGINCLUB_DATA [^\n]+\Z"):
        prepare_data()


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        ([], "127.0.0.1", "198.51.100.7", "127.0.0.1"),
        (["10.0.0.0/8"], "192.0.2.9", "198.51.100.7", "192.0.2.9"),
        (["10.0.0.0/8"], "10.0.0.2", "198.51.100.7", "198.51.100.7"),
        (["10.0.0.0/8"], "10.0.0.2", "203.0.113.1, 198.51.100.7, 10.0.0.3", "198.51.100.7"),
    ],
)
def test_only_a_named_proxy_may_say_who_the_client_is(proxies, peer, forwarded, client):
    application, seen = Application(proxies), []

    async def django(scope, receive, send):
        seen.append(scope["client"][0])
        await send({"type": "http.response.start", "headers": []})

    async def send(message):
        pass

    async def receive():
        return {"type": "http.request"}

    application.threads.pools[Pool.PLAY] = django
    headers = [(b"x-forwarded-for", forwarded.encode())]
    scope = {"type": "http", "path": "/", "client": (peer, 1), "headers": headers}
    asyncio.run(application(scope, receive, send))
    assert seen == [client]
