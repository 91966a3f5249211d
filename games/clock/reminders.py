"""Reminding a player again, when their deadline has moved since the reminder went."""

from datetime import datetime, timedelta

from games.clock.deadlines import REMINDER_SHARE, Timekeeper
from games.models import Match
from games.terms import Pace
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind


def repeat_time(match: Match, keeper: Timekeeper) -> datetime:
    """As far ahead of the deadline as an ordinary reminder. The turn's own 80% may be long past."""
    limit = timedelta(seconds=match.limit)
    return keeper.deadline(match) - limit * (1 - REMINDER_SHARE)


def remind_again(match: Match, keeper: Timekeeper) -> None:
    """A reminder that has yet to go needs no second: it moves with the deadline."""
    player, due_at = match.player_at(match.turn), repeat_time(match, keeper)
    if player and match.pace == Pace.DAILY and due_at > keeper.now:
        draft = outbox.Draft(
            player=player,
            kind=NoticeKind.REMINDER,
            writer="games.reminder_again",
            facts={"match": match.pk, "turn": match.turn_version},
            topic=match.place,
            due_at=due_at,
        )
        outbox.post_unless_waiting(draft)
