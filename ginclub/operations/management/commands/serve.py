import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from ginclub.celery import app, require_a_trusted_broker
from ginclub.notices.channels.mail import mailbox
from ginclub.operations import owner
from ginclub.operations.https.status import forget_status
from ginclub.operations.upgrade import prepare_data
from ginclub.serving.application import Application
from ginclub.serving.embedded import start_workers
from ginclub.serving.listeners import bind
from ginclub.serving.server import serve
from ginclub.state import identity, uptime
from ginclub.state.config import config


class Command(BaseCommand):
    help = "Creates or migrates the data and serves the club, with its workers if no broker is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--domain", help="serve https under this name, with a free certificate")
        parser.add_argument("--host", help="127.0.0.1, or with a domain every address")
        parser.add_argument("--port", type=int, help="8000, or with a domain 443")
        parser.add_argument("--http-port", type=int, default=80, help="only with a domain")

    def handle(self, *, host: str | None, port: int | None, http_port: int, **options: Any) -> None:
        domain = settings.GINCLUB_DOMAIN  # `cli` has put the flag there
        if port is None:
            port = 443 if domain else 8000
        if domain and port and port == http_port:
            raise CommandError("--port and --http-port must differ.")
        # First of all, so that a taken port is said at once.
        listeners = bind(host or (None if domain else "127.0.0.1"), port, flag="--port")
        plain = bind(host, http_port, flag="--http-port") if domain else []
        require_a_trusted_broker()
        prepare_data()
        settings.SECRET_KEY  # noqa: B018 - made now, and not inside some request's transaction
        identity.remember_address(settings.GINCLUB_URL or _trial_address(listeners[0]))
        greet = partial(print, _greeting(listeners[0]), flush=True)
        app.loader.import_default_modules()
        if settings.GINCLUB_EMBEDDED:
            start_workers()
            uptime.beat("clock_at")
        if domain:
            _serve_https(domain, listeners, plain, greet)
        else:
            forget_status()
            connection.close()
            serve(listeners, Application(_proxies(listeners[0])), greet)


def _serve_https(
    domain: str,
    listeners: list[socket.socket],
    plain: list[socket.socket],
    greet: Callable[[], None],
) -> None:
    # Only here, since the ACME library would cost every other club 9 MiB.
    from ginclub.operations.https.keeper import Keeper
    from ginclub.operations.https.plain import PlainServer

    keeper = Keeper(domain)
    keeper.record()
    connection.close()
    PlainServer(keeper).start(plain)
    # Loopback is not believed here: whatever passes TLS on cannot vouch for a header inside.
    application = Application(settings.GINCLUB_PROXIES, is_reachable=keeper.is_valid)
    serve(listeners, application, lambda: keeper.start(on_valid=greet), keeper.context)


def _proxies(listener: socket.socket) -> list[str]:
    """Others can reach a club on loopback only through a proxy or a tunnel on this machine."""
    on_loopback = identity.is_loopback(listener.getsockname()[0])
    return settings.GINCLUB_PROXIES or (["127.0.0.0/8", "::1"] if on_loopback else [])


def _trial_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = _network_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str:
    """Where other devices reach this machine. Connecting a UDP socket only picks a route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def _greeting(listener: socket.socket) -> str:
    from_checkout = Path(sys.argv[0]).name == "manage.py"
    python = Path(sys.executable)
    nearby = python.relative_to(Path.cwd()) if python.is_relative_to(Path.cwd()) else "python"
    program = f"{nearby} {sys.argv[0]}" if from_checkout else "ginclub"
    address = identity.address()
    lines = [
        f"Gin Club is open at {address}/",
        f"Its data is in {settings.GINCLUB_DATA}",
    ]
    lines.append(f"To make an admin from the shell: {program} adduser NAME EMAIL --admin")
    if mailbox.is_shown():
        lines.append(f"Its mail is at {address}{mailbox.secret_path()}")
    elif config.GINCLUB_LOCAL_MAIL:
        lines.append(f"Its mail stays in {mailbox.folder()} until the owner sets mail up")
    elif config.GINCLUB_MAIL_PROVIDER == "sendgrid":
        lines.append("Warning: Anymail no longer supports SendGrid. Choose another provider")
    lines += _who_can_reach(listener)
    if not settings.GINCLUB_EMBEDDED:
        lines.append("The clock needs `celery -A ginclub worker` and `celery -A ginclub beat`.")
    if path := owner.claim_path():
        lines.append(f"To set it up and become its owner, open {address}{path}")
    return "\n".join(lines)


def _who_can_reach(listener: socket.socket) -> Iterator[str]:
    host, port = listener.getsockname()[:2]
    if not settings.GINCLUB_URL:
        if identity.is_loopback(host):
            yield "Only this computer can open it. To let its network in, serve with --host 0.0.0.0"
        yield "For a club that friends can reach from anywhere, see docs/operating.md"
    elif settings.GINCLUB_DOMAIN:
        if port != (public := urlsplit(settings.GINCLUB_URL).port or 443):
            yield f"Forward port {public} to {port}, or else name port {port} in GINCLUB_URL"
    elif settings.SECURE_SSL_REDIRECT and not _proxies(listener):
        yield "Warning: set GINCLUB_PROXIES, or all visitors share the proxy's rate limits"
