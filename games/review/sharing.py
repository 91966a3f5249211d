"""Sharing a finished match's replay by a link, and taking it back."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Match
from games.review.models import ReplayLink
from games.review.steps import ended_match
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from ginclub.state.rate_limits import Rate

VISITS = Rate(
    "shared replays",
    1200,
    600,
    gettext_lazy("One network may open %(most)d shared replays in ten minutes."),
)


def link_of(match: Match) -> ReplayLink | None:
    return ReplayLink.objects.filter(match=match).select_related("shared_by").first()


@transaction.atomic
def share_replay(*, match_id: str, player: Player) -> ReplayLink:
    """A match has one link, so that either player sees it and can take it back."""
    lock_players(player.pk)
    match = ended_match(match_id, player)
    return ReplayLink.objects.get_or_create(match=match, defaults={"shared_by": player})[0]


def take_back_replay(*, match_id: str, player: Player) -> None:
    """The link is dead for good: sharing again makes another."""
    ReplayLink.objects.filter(match=ended_match(match_id, player)).delete()


def open_link(token: str, network: object) -> ReplayLink:
    links = ReplayLink.objects.select_related("match__host", "match__guest")
    if (link := links.filter(token=token).first()) is None:
        raise NotFound(_("This replay is not shared, or its link has been taken back."))
    VISITS.spend(network)
    return link
