"""The lobby's lists, in a number of queries that does not grow with them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.clock.deadlines import Timekeeper
from games.models import Match
from games.rules.hand import Phase
from games.wording.labels import seat_name
from games.wording.narration import score_text
from ginclub.accounts.models import Player
from lobby.afterword.authority import attach_authority
from lobby.invitations.labels import length_label, variant_labels
from lobby.invitations.lists import invitations_from, invitations_to, open_tables, with_hosts
from lobby.models import Invitation

SHORT_OF_TIME = 0.2  # of the move limit


@dataclass(frozen=True)
class MatchRow:
    """All that the lobby says of a match. The template gets no cards."""

    id: str
    opponent: Player | None
    club_player: str  # its name, if the opponent is one
    score: str
    length: str
    variants: list[str]
    pace: str
    deadline: datetime | None
    my_turn: bool
    urgent: bool
    owes_discard: bool
    ended_at: datetime | None
    won: bool | None


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    total: int
    rows: list[Any]

    @property
    def row_template(self) -> str:
        kinds = {"invited": "offer", "tables": "offer", "sent": "sent"}
        return f"lobby/_{kinds.get(self.name, 'match')}_row.html"


def sources(player: Player) -> dict[str, tuple[str, QuerySet]]:
    """Each section's title and rows, by the name in its address."""
    matches = Match.objects.by_urgency(player).with_players()
    mine = Match.objects.waiting_for(player).with_players()
    return {
        "my-turn": (_("Your turn"), mine),
        "waiting": (_("Their turn"), matches.running().exclude(pk__in=mine.values("pk"))),
        "invited": (_("You are invited"), invitations_to(player)),
        "sent": (_("Your invitations"), invitations_from(player)),
        "tables": (_("Open tables"), open_tables(player)),
        "past": (_("Past matches"), matches.filter(turn=None)),
    }


def load_sections(player: Player, wanted: dict[str, slice]) -> dict[str, Section]:
    """These parts of these sections."""
    known = sources(player)
    found = {name: list(known[name][1][part]) for name, part in wanted.items()}
    rows = [row for part in found.values() for row in part]
    matches = [row for row in rows if isinstance(row, Match)]
    keeper = Timekeeper(matches)
    attach_authority([player, *(match.opponent_of(player) for match in matches)])
    shown: dict[Any, Any] = {match: _match_row(match, player, keeper) for match in matches}
    shown |= {pair[0]: pair for pair in with_hosts([r for r in rows if isinstance(r, Invitation)])}
    return {
        name: Section(name, known[name][0], known[name][1].count(), [shown[row] for row in part])
        for name, part in found.items()
    }


def _match_row(match: Match, player: Player, keeper: Timekeeper) -> MatchRow:
    seat = match.seat_of(player)
    view, my_turn = match.view(seat), match.turn == seat
    deadline = keeper.deadline(match) if match.is_running else None
    soon = keeper.now + timedelta(seconds=match.limit * SHORT_OF_TIME)
    return MatchRow(
        id=match.pk,
        opponent=match.opponent_of(player),
        club_player=seat_name(match, 1 - seat) if match.club_player else "",
        score=score_text(view.sheet, seat),
        length=length_label(view.rules.target),
        variants=variant_labels(match.terms),
        pace=match.pace,
        deadline=deadline,
        my_turn=my_turn,
        urgent=my_turn and deadline is not None and deadline <= soon,
        owes_discard=my_turn and view.phase is Phase.DISCARD,
        ended_at=match.ended_at,
        won=None if match.winner is None else match.winner == seat,
    )
