"""Waiting for the service to open, and passing on what it says."""

import ssl
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from django.core.management import CommandError

from ginclub.operations.https.status import NO_CERTIFICATE
from ginclub.operations.installing.machine import run, service_state

LONGEST_START = 1800  # a large club's migration
GREETING = "Gin Club is open at"


def wait_until_open(*, behind_proxy: bool) -> str:
    """Gives what the server has printed, which ends with the links."""
    start, limit = service_state("InvocationID"), time.monotonic() + LONGEST_START

    def said() -> str:
        return run("journalctl", "--quiet", "--output=cat", f"_SYSTEMD_INVOCATION_ID={start}")

    while time.monotonic() < limit:
        has_stopped = service_state("InvocationID") != start or service_state("MainPID") == "0"
        time.sleep(1)  # also for its last words to reach the journal
        words = said()
        if GREETING in words and _answers(behind_proxy):
            return said()
        if has_stopped:
            raise CommandError(f"The club has stopped:\n{words}")
        if NO_CERTIFICATE in words and GREETING not in words:
            trouble = words.rpartition(NO_CERTIFICATE)[2].strip()
            raise CommandError(
                f"{trouble}\nThe club is installed and keeps trying. Once that is mended, "
                "`ginclub install HOST` tries at once and prints your link."
            )
    raise CommandError("The club does not answer. See why with: journalctl -u ginclub")


def _answers(behind_proxy: bool) -> bool:
    anyone = ssl.create_default_context()  # it is asked on loopback, and told nothing
    anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
    connection = (
        HTTPConnection("127.0.0.1", 8000, timeout=5)
        if behind_proxy
        else HTTPSConnection("127.0.0.1", timeout=5, context=anyone)
    )
    with closing(connection), suppress(OSError, HTTPException):
        connection.request("GET", "/healthz")
        return bool(connection.getresponse())
    return False
