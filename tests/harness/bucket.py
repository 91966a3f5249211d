"""An S3 server on loopback."""

import subprocess
import sys
import uuid

import requests

from ginclub.operations.backups.bucket import Bucket
from tests.harness.programs import Program, eventually, free_port, is_listening


class S3(Program):
    def __init__(self):
        self.port = free_port()
        self.endpoint = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        eventually(lambda: is_listening(self.port), within=120, what="the S3 server")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def new_bucket(self):
        """Its `url` is what GINCLUB_BACKUP_URL and `restore` take."""
        name = f"club-{uuid.uuid4().hex[:8]}"
        requests.put(f"{self.endpoint}/{name}", timeout=60).raise_for_status()
        return Bucket(name=name, endpoint=self.endpoint, key_id="KEYID", secret="very/secret+key")
