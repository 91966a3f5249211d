"""Working on a real club's SQLite file from this process, which saves starting another."""

from concurrent.futures import ThreadPoolExecutor

from django.conf import global_settings
from django.db import connections
from django.test import override_settings

from ginclub.db.sqlite.base import DatabaseWrapper
from ginclub.state.keys import signing_key


class _Elsewhere(DatabaseWrapper):
    def ensure_connection(self):  # pytest-django guards the tests' own database here
        if self.connection is None:
            self.connect()


def run_on(file, work):
    def run():
        options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
        database = connections.settings["default"] | {"NAME": file, "OPTIONS": options}
        connections["default"] = _Elsewhere(database)
        hashers = global_settings.PASSWORD_HASHERS
        try:
            with override_settings(SECRET_KEY=signing_key(), PASSWORD_HASHERS=hashers):
                return work()
        finally:
            connections["default"].close()

    with ThreadPoolExecutor(1) as thread:  # each thread has its own connections
        return thread.submit(run).result()
