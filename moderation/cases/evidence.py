"""What the club attaches to a complaint. It holds no card and no name."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from games.models import Match
from games.rules.entries import Action, Seat
from ginclub.accounts.models import Player
from ginclub.text.times import iso
from lobby.afterword.models import Kudos
from lobby.models import Invitation
from lobby.talk.models import Remark
from moderation.models import Complaint

REPORTER, ACCUSED = ROLES = ("reporter", "accused")
WAITING = "waiting"  # stands for the turn that was under way at filing


def copy_evidence(match: Match, reporter: Player, now: datetime) -> dict[str, Any]:
    said: list[Remark | Kudos] = [
        *Remark.objects.filter(match=match),
        *Kudos.objects.filter(match=match),
    ]
    return {
        "pace": match.pace,
        "limit": match.limit,
        "words": [_saying(words, reporter.pk) for words in said],
        "turns": list(_turns(match, match.seat_of(reporter), now)),
    }


def add_words(words: Remark | Kudos) -> None:
    """They are copied as they are said, so that leaving the club does not take them back."""
    open_ = Complaint.objects.open().filter(match=words.match_id, evidence__isnull=False)
    for complaint in open_.only("reporter", "evidence"):  # the speaker holds both players' locks
        assert complaint.evidence
        complaint.evidence["words"].append(_saying(words, complaint.reporter_id))
        complaint.save(update_fields=["evidence"])


def count_invitations(accused: Player, reporter: Player, now: datetime) -> dict[str, int]:
    theirs = Invitation.objects.filter(host=accused)
    lately = theirs.filter(created_at__gt=now - timedelta(days=7))
    return {
        "open_tables": theirs.open().filter(public=True).count(),
        "by_name": lately.exclude(opponent=None).count(),
        "to_reporter": lately.filter(opponent=reporter).count(),
    }


def _saying(words: Remark | Kudos, reporter_id: int | None) -> dict[str, Any]:
    speaker_id = words.speaker_id if isinstance(words, Remark) else words.giver_id
    return {
        "by": REPORTER if speaker_id == reporter_id else ACCUSED,
        "kind": "talk" if isinstance(words, Remark) else "kudos",
        "text": words.text,
        "at": iso(words.at),
    }


def _turns(match: Match, reporter_seat: Seat, now: datetime) -> Iterator[dict[str, Any]]:
    since, extended = match.started_at, set[str]()

    def turn(seat: Seat, action: str, at: datetime, *, by_clock: bool) -> dict[str, Any]:
        return {
            "by": REPORTER if seat == reporter_seat else ACCUSED,
            "action": action,  # the one that ended it
            "at": iso(at),
            "seconds": max(round((at - since).total_seconds()), 0),
            "by_clock": by_clock,
            "extended": sorted(extended),  # why its deadline moved, if it did
        }

    for entry in match.log.filter(number__lt=match.version):
        data, action = entry.data, Action(entry.data["action"])
        if action is Action.EXTEND:
            extended.add(data["reason"])
        elif action not in (Action.DEAL, Action.DRAW_STOCK, Action.DRAW_UPCARD):
            by_clock = data.get("by") == "clock" or action is Action.TIMEOUT
            yield turn(data["seat"], action.value, entry.at, by_clock=by_clock)
            since, extended = entry.at, set()
    if match.turn is not None:
        yield turn(match.turn, WAITING, now, by_clock=False)
