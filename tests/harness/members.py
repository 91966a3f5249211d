"""Making a real club's members, with no process of their own where that can be helped."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connections
from django.test import Client, override_settings
from knox.models import AuthToken

from ginclub.accounts.models import Player
from ginclub.db.sqlite.base import DatabaseWrapper
from ginclub.state.keys import signing_key
from lobby.organiser.newcomers.adding import create_members


def make_members(names, flags):
    """The name, address, token and session of each."""
    made, roles = [], {f"is_{flag}": value for flag, value in flags.items()}
    for name in names:
        player = Player(name=name, email=f"player{Player.objects.count()}@example.org", **roles)
        create_members([player])
        client = Client()
        client.force_login(player)
        token = AuthToken.objects.create(player)[1]
        made.append([name, player.email, token, client.cookies["sessionid"].value])
    return made


class _Elsewhere(DatabaseWrapper):
    def ensure_connection(self):  # pytest-django guards the tests' own database here
        if self.connection is None:
            self.connect()


def make_members_in(file, names, flags):
    def work():
        options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
        database = connections.settings["default"] | {"NAME": file, "OPTIONS": options}
        connections["default"] = _Elsewhere(database)
        try:
            with override_settings(SECRET_KEY=signing_key()):
                return make_members(names, flags)
        finally:
            connections["default"].close()

    with ThreadPoolExecutor(1) as thread:  # each thread has its own connections
        return thread.submit(work).result()
