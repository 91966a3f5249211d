"""Players in the test's own process and database."""

import json

from allauth.account.models import EmailAddress
from django.test import Client
from knox.models import AuthToken

from ginclub.accounts.membership.export import export_response
from ginclub.accounts.models import Player


def make_player(name, *, confirmed=True, **fields):
    player = Player(name=name, **{"email": f"{name.lower()}@example.org"} | fields)
    player.set_unusable_password()
    player.save()
    if player.email:
        EmailAddress.objects.create(
            user=player, email=player.email, primary=True, verified=confirmed
        )
    return player


def exported(player):
    """The player's whole export, parsed."""
    return json.loads(export_response(player=player).getvalue())


def pages(player):
    """A browser without JavaScript, signed in."""
    client = Client()
    client.force_login(player)
    return client


class Api:
    """The same calls as a real club's `Member`."""

    def __init__(self, player, **headers):
        token = AuthToken.objects.create(player)[1]
        self.name = player.name
        self.client = Client(headers={"Authorization": f"Bearer {token}", **headers})

    def request(self, method, path, body=None):
        data = "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, "application/json")

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None):
        return self.request("POST", path, body)


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
