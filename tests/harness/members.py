"""A real club's members. Its own process may run this file, so it imports nothing of the tests."""

from django.test import Client
from knox.models import AuthToken

from ginclub.accounts.models import Player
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
