import os
import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from ginclub.accounts.signin.first_admin import first_admin_path
from ginclub.celery import app, require_a_trusted_broker
from ginclub.notices.channels.mail import mailbox
from ginclub.operations.upgrade import prepare_data
from ginclub.serving.embedded import start_workers
from ginclub.serving.server import serve
from ginclub.state import identity, uptime


class Command(BaseCommand):
    help = "Creates or migrates the data and serves the club, with its workers if no broker is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        listener = _bind(host, port)
        require_a_trusted_broker()
        prepare_data()
        settings.SECRET_KEY  # noqa: B018 - made now, and not inside some request's transaction
        if not settings.GINCLUB_URL:
            identity.remember_trial_address(_trial_address(listener))
        greeting = _greeting(listener)
        app.loader.import_default_modules()
        if settings.GINCLUB_EMBEDDED:
            start_workers()
            uptime.beat("clock_at")
        connection.close()
        serve(listener, on_ready=lambda: print(greeting, flush=True))


def _bind(host: str, port: int) -> socket.socket:
    """First of all, so that a taken port is said at once. It listens only when all is ready."""
    # Naming the protocol lets asyncio turn Nagle's delay off for each connection.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from error
    return listener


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
    if path := first_admin_path():
        lines.append(f"To become its first admin, open {address}{path}")
    lines.append(f"To make an admin from the shell: {program} adduser NAME EMAIL --admin")
    if mailbox.is_shown():
        lines.append(f"Its mail is at {address}{mailbox.secret_path()}")
    elif settings.GINCLUB_LOCAL_MAIL:
        lines.append(f"Its mail stays in {mailbox.folder()} until EMAIL_URL is set")
    elif settings.GINCLUB_MAIL_PROVIDER == "sendgrid":
        lines.append("Warning: Anymail no longer supports SendGrid. Choose another provider")
    if not settings.GINCLUB_URL and identity.is_loopback(listener.getsockname()[0]):
        lines.append("To let a phone on this network join, serve with --host 0.0.0.0")
    if not settings.GINCLUB_EMBEDDED:
        lines.append("The clock needs `celery -A ginclub worker` and `celery -A ginclub beat`.")
    return "\n".join(lines)
