"""Real PostgreSQL, Redis and SMTP servers, each started on loopback for the tests alone."""

import email
import email.policy
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller


def in_ci():
    return bool(os.environ.get("CI"))


def require(found, name):
    if not found:
        (pytest.fail if in_ci() else pytest.skip)(f"{name} was not found")
    return found


def eventually(check, *, within=30, every=0.05, what="the condition"):
    """The first true result of `check`. The limit only ends a wait that would never end."""
    limit = time.monotonic() + within
    while not (result := check()):
        if time.monotonic() > limit:
            raise AssertionError(f"Waited {within} s in vain for {what}")
        time.sleep(every)
    return result


_reserved = []


def free_port():
    """Kept bound, though not listening, so that no other test takes it while its server is down."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if os.uname().sysname == "Linux":  # elsewhere the server could not bind beside the holder
        _reserved.append(holder)
    else:
        holder.close()
    return port


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


class Program:
    def __enter__(self):
        try:
            self.start()
        except BaseException:
            with suppress(Exception):
                self.__exit__()  # it may be running, though it never answered
            raise
        return self

    def __exit__(self, *error):
        self.stop()


def postgres_bin():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


class Postgres(Program):
    def __init__(self, *, durable=False):
        self.bin = require(postgres_bin(), "PostgreSQL")
        self.folder = Path(tempfile.mkdtemp(prefix="ginclub-postgres-"))
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}"
        self.durable = durable
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def _run(self, program, *arguments, check=True):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_connections=300"
        options += "" if self.durable else " -c fsync=off -c autovacuum=off"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate", check=False)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


def new_database(server_url, template="template1"):
    name = f"club_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server_url}/{name}"


class PgBouncer(Program):
    """In transaction mode, and handing each transaction another of its connections."""

    def __init__(self, postgres):
        self.program = require(
            shutil.which("pgbouncer", path=f"{os.defpath}:/usr/sbin"), "PgBouncer"
        )
        self.postgres, self.port = postgres, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}"

    def start(self):
        settings = self.postgres.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        settings.chmod(0o644)  # it may run as another user
        self.process = subprocess.Popen([self.program, "-q", settings], user=self.postgres.user)
        eventually(lambda: is_listening(self.port), what="PgBouncer")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Redis(Program):
    """It keeps nothing on disk, so stopping it wipes it."""

    def __init__(self, certificate=None):
        """With the file of a certificate and its key, it speaks TLS."""
        self.program = require(shutil.which("redis-server"), "Redis")
        self.port, self.certificate = free_port(), certificate
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        if file := self.certificate:
            command += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", file, "--tls-key-file", file]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir()
        )
        eventually(lambda: is_listening(self.port), what="Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Smtp(Program):
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.controller = None

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients = envelope.rcpt_tos
        self.messages.append(message)
        return "250 OK"

    def to(self, address):
        return [message for message in self.messages if address in message.recipients]

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None
