"""Taking the club players' turns."""

import random
from contextlib import suppress

from games.bots.levels import Level, choose
from games.log.lookup import find_match
from games.models import CLUB_PLAYER_SEAT, Match
from games.play.moves import play_move
from ginclub.errors import Conflict
from ginclub.sweeps import Quarantine

BATCH = 50
quarantine = Quarantine("the club player's turn in match", for_admins=True)


def play_due_turns() -> None:
    due = Match.objects.filter(club_player_due_at__isnull=False).order_by("club_player_due_at")
    while ids := list(due.exclude(pk__in=quarantine.ids()).values_list("pk", flat=True)[:BATCH]):
        for match_id in ids:
            # A conflict means that another worker, or a resignation, came first.
            with quarantine.skip_on_error(match_id), suppress(Conflict):
                _play_turn(find_match(match_id, None))


def _play_turn(match: Match) -> None:
    while match.club_player_due_at:
        move = choose(Level(match.club_player), match.view(CLUB_PLAYER_SEAT), random.Random())
        match = play_move(
            match_id=match.pk,
            player=None,
            version=match.version,
            action=move.action,
            card=move.card,
            melds=move.melds,
        )
