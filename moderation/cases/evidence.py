"""What the club attaches to a complaint. It holds no card and no name."""

from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Saying:
    by: str
    kind: str  # "talk" or "kudos"
    text: str
    at: datetime


@dataclass(frozen=True)
class Turn:
    by: str
    action: str  # the one that ended it
    at: datetime
    seconds: int
    by_clock: bool
    extended: list[str]  # why its deadline moved, if it did


@dataclass(frozen=True)
class Evidence:
    pace: str
    limit: int
    words: list[Saying]
    turns: list[Turn]


def _stored(item: Saying | Turn) -> dict[str, Any]:
    return vars(item) | {"at": iso(item.at)}


def copy_evidence(match: Match, reporter: Player, now: datetime) -> dict[str, Any]:
    said: list[Remark | Kudos] = [
        *Remark.objects.filter(match=match),
        *Kudos.objects.filter(match=match),
    ]
    return {
        "pace": match.pace,
        "limit": match.limit,
        "words": [_stored(_saying(words, reporter.pk)) for words in said],
        "turns": [_stored(turn) for turn in _turns(match, match.seat_of(reporter), now)],
    }


def add_words(words: Remark | Kudos) -> None:
    """They are copied as they are said, so that leaving the club does not take them back."""
    open_ = Complaint.objects.open().filter(match=words.match_id, evidence__isnull=False)
    for complaint in open_.only("reporter", "evidence"):  # the speaker holds both players' locks
        assert complaint.evidence
        complaint.evidence["words"].append(_stored(_saying(words, complaint.reporter_id)))
        complaint.save(update_fields=["evidence"])


def count_invitations(accused: Player, reporter: Player, now: datetime) -> dict[str, int]:
    theirs = Invitation.objects.filter(host=accused)
    lately = theirs.filter(created_at__gt=now - timedelta(days=7))
    return {
        "open_tables": theirs.open().filter(public=True).count(),
        "by_name": lately.exclude(opponent=None).count(),
        "to_reporter": lately.filter(opponent=reporter).count(),
    }


def read_evidence(stored: dict[str, Any] | None) -> Evidence | None:
    def fields(item: dict[str, Any]) -> dict[str, Any]:
        return item | {"at": datetime.fromisoformat(item["at"])}

    if stored is None:
        return None
    words = [Saying(**fields(saying)) for saying in stored["words"]]
    turns = [Turn(**fields(turn)) for turn in stored["turns"]]
    return Evidence(stored["pace"], stored["limit"], words, turns)


def _saying(words: Remark | Kudos, reporter_id: int | None) -> Saying:
    kind, by = (
        ("talk", words.speaker_id) if isinstance(words, Remark) else ("kudos", words.giver_id)
    )
    return Saying(REPORTER if by == reporter_id else ACCUSED, kind, words.text, words.at)


def _turns(match: Match, reporter_seat: Seat, now: datetime) -> Iterator[Turn]:
    since, extended = match.started_at, set[str]()

    def turn(seat: Seat, action: str, at: datetime, *, by_clock: bool) -> Turn:
        role = REPORTER if seat == reporter_seat else ACCUSED
        seconds = max(round((at - since).total_seconds()), 0)
        return Turn(role, action, at, seconds, by_clock, sorted(extended))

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
