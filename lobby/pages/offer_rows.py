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
_TURNS = Scorecard.objects.values_list("player", "turns_made", "turns_missed")


@dataclass(frozen=True)
class Host:
    authority: int
    percent_in_time: int | None  # rounded down, so that 100 means no miss at all


@dataclass(frozen=True)
class OfferRow:
    invitation: InvitationView
    other: Player | None
    host: Host
    host_has_more: bool


def _percent(made: int, missed: int) -> int | None:
    return 100 * made // (made + missed) if made or missed else None


def read_offers(invitation_ids: Collection[str]) -> list[Invitation]:
    return list(_OFFERS.filter(pk__in=invitation_ids)) if invitation_ids else []


def offer_rows(
    reader: Player, offers: list[Invitation], with_more: Collection[str]
) -> dict[str, OfferRow]:
    """By id, in a number of queries that does not grow with them."""
    hosts = {one.host_id for one in offers} - {reader.pk}
    turns = _TURNS.filter(player__in=hosts) if hosts else ()
    points = authorities(hosts) if hosts else {}
    percents = {host: _percent(made, missed) for host, made, missed in turns}
    return {
        one.pk: OfferRow(
            view_of(one),
            other=one.opponent if one.host_id == reader.pk else one.host,
            host=Host(points.get(one.host_id, 0), percents.get(one.host_id)),
            host_has_more=one.pk in with_more,
        )
        for one in offers
    }
