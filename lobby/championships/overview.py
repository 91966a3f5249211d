"""What every member may see of a championship: scores and results, and never a card."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Prefetch, QuerySet, prefetch_related_objects

from ginclub.accounts.models import Player
from lobby.championships.models import (
    Championship,
    ChampionshipStatus,
    Group,
    Pairing,
    Participant,
    Stage,
    with_players,
)
from lobby.championships.rules.standings import Standing


@dataclass(frozen=True)
class Meeting:
    pairing: Pairing
    players: tuple[Participant, Participant]


@dataclass(frozen=True)
class Cell:
    """A meeting, from one player's side."""

    meeting: Meeting
    seat: int

    @property
    def opponent(self) -> Participant:
        return self.meeting.players[1 - self.seat]

    @property
    def points(self) -> float | None:
        points = self.meeting.pairing.points
        return points and points[self.seat]

    @property
    def score(self) -> tuple[int, int]:
        score = self.meeting.pairing.score
        return score[self.seat], score[1 - self.seat]


@dataclass(frozen=True)
class Row:
    place: int
    participant: Participant
    standing: Standing
    withdrawn: bool
    cells: list[Cell | None]  # against each row in turn


@dataclass(frozen=True)
class CrossTable:
    group: Group
    rows: list[Row]
    meetings: list[Meeting]


@dataclass(frozen=True)
class StageView:
    stage: Stage
    ends_at: datetime
    tables: list[CrossTable]


def stage_view(stage: Stage, groups: Iterable[Group]) -> StageView:
    """In a few queries, for any number of groups."""
    groups = list(groups)
    pairings = Prefetch("pairings", Pairing.objects.annotate(ended_at=F("match__ended_at")))
    prefetch_related_objects(groups, with_players(), pairings)

    return StageView(stage, stage.date(), [_cross_table(stage, group) for group in groups])


def _cross_table(stage: Stage, group: Group) -> CrossTable:
    ranked = group.standings()
    by_lot = {participant.lot: participant for participant, _ in ranked}
    meetings = [Meeting(p, (by_lot[p.host_lot], by_lot[p.guest_lot])) for p in group.pairings.all()]
    cells = {meeting.pairing.lots: Cell(meeting, 0) for meeting in meetings}
    cells |= {meeting.pairing.lots[::-1]: Cell(meeting, 1) for meeting in meetings}
    rows = [
        Row(
            place,
            participant,
            standing,
            participant.withdrawn or (participant.player is None and not stage.closed_at),
            [cells.get((participant.lot, lot)) for lot in by_lot],
        )
        for place, (participant, standing) in enumerate(ranked, 1)
    ]
    return CrossTable(group, rows, meetings)


def with_champions() -> QuerySet[Championship]:
    return Championship.objects.select_related("champion__player")


def honours() -> QuerySet[Championship]:
    """Those that have a champion, latest first."""
    finished = with_champions().filter(status=ChampionshipStatus.FINISHED)
    return finished.exclude(champion=None).order_by("-ended_at", "pk")


def titles_of(player: Player) -> QuerySet[Championship]:
    return Championship.objects.filter(champion__player=player).order_by("-ended_at", "pk")
