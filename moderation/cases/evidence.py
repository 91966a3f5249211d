"""What is copied from a match when a complaint is filed. It holds no card and no name."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.models import Match
from games.rules.entries import Action, Seat
from ginclub.accounts.models import Player
from ginclub.text.times import iso
from lobby.afterword.models import Kudos
from lobby.talk.models import Remark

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


def copy_evidence(match: Match, reporter: Player, now: datetime) -> dict[str, Any]:
    def stored(item: Saying | Turn) -> dict[str, Any]:
        return vars(item) | {"at": iso(item.at)}

    return {
        "pace": match.pace,
        "limit": match.limit,
        "words": [stored(saying) for saying in _words(match, reporter)],
        "turns": [stored(turn) for turn in _turns(match, match.seat_of(reporter), now)],
    }


def read_evidence(stored: dict[str, Any] | None) -> Evidence | None:
    def fields(item: dict[str, Any]) -> dict[str, Any]:
        return item | {"at": datetime.fromisoformat(item["at"])}

    if stored is None:
        return None
    words = [Saying(**fields(saying)) for saying in stored["words"]]
    turns = [Turn(**fields(turn)) for turn in stored["turns"]]
    return Evidence(stored["pace"], stored["limit"], words, turns)


def _words(match: Match, reporter: Player) -> Iterator[Saying]:
    def role(player_id: int | None) -> str:
        return REPORTER if player_id == reporter.pk else ACCUSED

    for remark in Remark.objects.filter(match=match):
        yield Saying(role(remark.speaker_id), "talk", remark.text, remark.at)
    for kudos in Kudos.objects.filter(match=match):
        yield Saying(role(kudos.giver_id), "kudos", kudos.text, kudos.at)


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
