"""Short ways to make an invitation and to read what the lobby shows of it."""

import re
from datetime import timedelta

from django.utils import timezone

from games.rules.variants import read_rules
from games.terms import Terms
from ginclub.accounts.models import Player
from lobby.invitations.offers import invite
from lobby.live import lobby_stamps
from tests.harness.players import Api, pages

USUAL_FORM = {"partner": "link", "length": "100", "pace": "daily", "on_timeout": "pass"}


def offer(host, *, pace="daily", on_timeout="pass", rules=None, rated=False, **guest):
    terms = Terms(pace, on_timeout, read_rules(rules or {}), rated)
    return invite(host=host, terms=terms, **guest)


def sit(player, invitation, **body):
    return Api(player).post(f"invitations/{invitation.pk}/accept/", body)


def status(invitation, viewer):
    return Api(viewer).get(f"invitations/{invitation.pk}/").json()["status"]


def listed(player, path):
    return [row["id"] for row in Api(player).get(path).json()["results"]]


LISTS = ("my-turn", "waiting", "invited", "sent", "tables", "past")


def rows(player, *paths):
    """The ids of the matches and invitations on these pages, or else in all the player's lists."""
    browser = pages(player)
    html = "".join(browser.get(path).text for path in paths or (f"/lobby/{n}/" for n in LISTS))
    return re.findall(r'id="(?:match|offer|sent)-([\w-]+)"', html)


def stamp(player):
    return lobby_stamps([str(player.pk)])[str(player.pk)]


def ban(player):
    Player.objects.filter(pk=player.pk).update(banned_at=timezone.now())


def suspend(player, length=timedelta(days=30)):
    Player.objects.filter(pk=player.pk).update(suspended_until=timezone.now() + length)
