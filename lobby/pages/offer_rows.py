"""What the lobby says of an invitation."""

from collections.abc import Collection
from dataclasses import dataclass

from lobby.afterword.authority import authorities
from lobby.invitations.view import InvitationView, view_of
from lobby.models import Invitation
from lobby.statistics.scorecards import scorecards_of


@dataclass(frozen=True)
class Host:
    authority: int
    percent_in_time: int | None  # rounded down, so that 100 means no miss at all


@dataclass(frozen=True)
class OfferRow:
    invitation: InvitationView
    host: Host | None  # unless it is the reader's own
    host_has_more: bool = False


def hosts(player_ids: Collection[int]) -> dict[int, Host]:
    points, found = authorities(player_ids), {}
    for player_id, scorecard in scorecards_of(player_ids).items():
        turns = scorecard.turns_made + scorecard.turns_missed
        percent = 100 * scorecard.turns_made // turns if turns else None
        found[player_id] = Host(points[player_id], percent)
    return found


def offer_rows(reader_id: int, invitation_ids: Collection[str]) -> dict[str, OfferRow]:
    """By id, in a number of queries that does not grow with them."""
    if not invitation_ids:
        return {}
    found = Invitation.objects.filter(pk__in=invitation_ids).with_players()
    others = {invitation.host_id for invitation in found} - {reader_id}
    known = hosts(others) if others else {}
    return {one.pk: OfferRow(view_of(one), known.get(one.host_id)) for one in found}
