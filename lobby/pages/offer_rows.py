"""What a list says of an invitation."""

from collections.abc import Collection
from dataclasses import dataclass

from ginclub.accounts.faces import FACE_FIELDS
from ginclub.accounts.models import Player
from lobby.afterword.authority import authorities
from lobby.invitations.view import InvitationView, view_of
from lobby.models import Invitation
from lobby.statistics.models import Scorecard

_OFFERS = Invitation.objects.with_players().only(
    *("public", "rematch_of", "secret", "created_at", "expires_at", "state", "match"),
    *("pace", "on_timeout", "rules", "rated", "turn_days"),
    *(f"{seat}__{field}" for seat in ("host", "opponent") for field in FACE_FIELDS),
)
# Of ended matches only: a host may have any number running, and every lobby would read them all.
_TURNS = Scorecard.objects.only("player", "turns_made", "turns_missed")


@dataclass(frozen=True)
class OfferRow:
    invitation: InvitationView
    other: Player | None
    # Of a host other than the reader:
    authority: int
    percent_in_time: int | None
    has_more: bool


def offer_rows(
    reader: Player, invitation_ids: Collection[str], with_more: Collection[str]
) -> dict[str, OfferRow]:
    """By id, in a number of queries that does not grow with them."""
    offers = list(_OFFERS.filter(pk__in=invitation_ids))
    hosts = {one.host for one in offers} - {reader}
    scorecards = _TURNS.filter(player__in=hosts) if hosts else ()
    points, percents = authorities(hosts), {s.player_id: s.percent_in_time for s in scorecards}
    return {
        one.pk: OfferRow(
            view_of(one),
            other=one.opponent if one.host_id == reader.pk else one.host,
            authority=points[one.host_id],
            percent_in_time=percents.get(one.host_id),
            has_more=one.pk in with_more,
        )
        for one in offers
    }
