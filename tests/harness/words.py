"""What the tests of the afterword and of table talk share."""

import re

from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from tests.harness.matches import new_match, play_turn, resign

MARKUP = '=1+1 <script>alert("x")</script>\n{{ 7|add:7 }} <b>&amp;'
ESCAPED = "=1+1 &lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt;\n{{ 7|add:7 }} &lt;b&gt;&amp;amp;"


def finished(host, guest):
    """The host has won, by the guest's resignation."""
    return resign(play_turn(play_turn(new_match(host, guest))), guest)


def pass_upcard(callers, match_id):
    """Through the API. Unlike a sensible turn, it ends no hand, whatever was dealt."""
    seen = callers[0].get(f"matches/{match_id}/").json()
    move = {"action": "pass", "version": seen["version"]}
    return callers[seen["turn"]].post(f"matches/{match_id}/moves/", move).json()


def page_text(response):
    """Without the CSRF tokens, which are masked afresh for each answer."""
    assert response.status_code == 200
    return re.sub(r'"[A-Za-z0-9]{64}"', '""', response.text)


def leave(player):
    leaving = Player.objects.get(pk=player.pk)
    player_leaving.send(None, player=leaving)
    leaving.delete()
