"""A championship in the test's own process."""

from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from games.models import Match
from games.play.expiry import expire_due_turns
from ginclub.accounts.models import Player
from lobby.championships.actions.entering import enter
from lobby.championships.actions.founding import found_championship
from lobby.championships.actions.stages import advance_championships, start_now
from tests.harness.matches import play_turn, resign
from tests.harness.players import Api, make_player


class Cup:
    """Its entrants are p0, p1 and so on."""

    def __init__(self, entrants, *, start=True, **terms):
        self.admin = Player.objects.named("founder") or make_player("founder", is_admin=True)
        self.api = Api(self.admin)
        self.id = found_championship(admin=self.admin, name="Winter Cup", **terms).pk
        self.path = f"championships/{self.id}/"
        names = [f"p{number}" for number in range(entrants)]
        self.players = [Player.objects.named(name) or make_player(name) for name in names]
        for player in self.players:
            enter(championship_id=self.id, player=player)
        if start:
            start_now(championship_id=self.id, admin=self.admin)

    def read(self):
        return self.api.get(self.path).json()

    def groups(self, stage=-1):
        return self.read()["stages"][stage]["groups"]

    def points(self, stage=-1):
        rows = (row for group in self.groups(stage) for row in group["standings"])
        return {row["name"]: row["points"] for row in rows}

    def meeting(self, match):
        groups = (group for stage in self.read()["stages"] for group in stage["groups"])
        return next(one for group in groups for one in group["matches"] if one["id"] == match.pk)

    def match(self, one, other):
        theirs = Match.objects.of(self.players[one]).of(self.players[other])
        return theirs.with_players().latest("started_at")

    def resign_to_lower_numbers(self):
        for match in Match.objects.running().filter(strict_clock=True).with_players():
            if match.version <= match.terms.rules.hands_at_once:
                play_turn(match)  # with no play at all there is no title
            resign(match, max(match.host, match.guest, key=lambda player: player.pk))


def wait(clock, **length):
    clock.run(**length)
    expire_due_turns()
    advance_championships()


def audit():
    call_command("audit", stdout=StringIO())


def suspend(player):
    until = timezone.now() + timedelta(days=30)
    Player.objects.filter(pk=player.pk).update(suspended_until=until)
