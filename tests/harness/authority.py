"""pebble, Let's Encrypt's test authority, and a real club that gets its certificate there."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter

from tests.harness.club import Club
from tests.harness.programs import Program, eventually, free_port, is_listening, require

DOMAIN = "gin.localhost"  # which Chromium takes to be loopback, and asks nobody


class Pebble(Program):
    """Every name leads it to 127.0.0.1, where it looks for the proof on `http_port`."""

    def __init__(self, folder, *, life=3600):
        require(shutil.which("pebble") and shutil.which("pebble-challtestsrv"), "pebble")
        self.folder, self.life, self.processes = Path(folder), life, []
        self.port, self.desk, self.dns, self.dns_desk = (free_port() for _ in range(4))
        self.http_port = free_port()
        self.own, self.roots = self.folder / "pebble.pem", self.folder / "roots.pem"
        self.url = f"https://127.0.0.1:{self.port}/dir"
        self.settings = {"GINCLUB_ACME_URL": self.url, "GINCLUB_ACME_CA": str(self.own)}

    def start(self):
        make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=pebble"
        named = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", self.own, "-out", self.own]
        subprocess.run([*make.split(), *named], check=True, capture_output=True)
        config = {
            "listenAddress": f"127.0.0.1:{self.port}",
            "managementListenAddress": f"127.0.0.1:{self.desk}",
            "certificate": str(self.own),
            "privateKey": str(self.own),
            "httpPort": self.http_port,
            "certificateValidityPeriod": self.life,
        }
        (file := self.folder / "pebble.json").write_text(json.dumps({"pebble": config}))
        dns = f"127.0.0.1:{self.dns}"
        only_dns = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=", f"-dns01={dns}"]
        self._spawn("pebble-challtestsrv", *only_dns, f"-management=127.0.0.1:{self.dns_desk}")
        self._spawn("pebble", "-config", file, "-dnsserver", dns)
        for port in (self.port, self.desk, self.dns_desk):
            eventually(lambda port=port: is_listening(port), what="pebble")
        root = requests.get(f"https://127.0.0.1:{self.desk}/roots/0", verify=self.own, timeout=30)
        self.roots.write_text(root.text)

    def _spawn(self, *command):
        never_by_chance = {"PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
        variables = os.environ | never_by_chance | {"PEBBLE_VA_NOSLEEP": "1"}
        with (self.folder / "pebble.log").open("ab") as log:
            self.processes.append(subprocess.Popen(command, env=variables, stdout=log, stderr=log))

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


class _AsDomain(HTTPAdapter):
    """Calls loopback, and checks the certificate as the domain's."""

    def __init__(self, roots):
        self.roots = roots
        super().__init__()

    def init_poolmanager(self, *sizes, **options):
        super().init_poolmanager(*sizes, server_hostname=DOMAIN, **options)

    def send(self, request, **options):
        return super().send(request, **options | {"verify": str(self.roots)})


class OnlineClub(Club):
    """`url` is for a browser, and `loopback` for `http`, which trusts the authority."""

    def __init__(self, folder, pebble, **settings):
        super().__init__(folder, **pebble.settings | settings)
        self.pebble = pebble
        self.url, self.loopback = f"https://{DOMAIN}:{self.port}", f"https://127.0.0.1:{self.port}"
        self.plain = f"http://127.0.0.1:{pebble.http_port}"
        self.environment["GINCLUB_URL"] = self.url
        self.http = self._trusting(requests.Session())

    def spawn(self, *serve):
        where = ["--domain", DOMAIN, "--host", "127.0.0.1"]
        return super().spawn(*serve, *where, "--http-port", str(self.pebble.http_port))

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.serial()

    def connect(self):
        context = ssl.create_default_context(cafile=self.pebble.roots)
        plain = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        return context.wrap_socket(plain, server_hostname=DOMAIN)

    def serial(self):
        with self.connect() as connection:
            return connection.getpeercert()["serialNumber"]

    def members(self, *names, **flags):
        made = super().members(*names, **flags)
        for member in made:
            member.url = self.loopback
            self._trusting(member.http)
        return made

    def _trusting(self, session):
        session.trust_env = False
        session.mount("https://", _AsDomain(self.pebble.roots))
        return session
