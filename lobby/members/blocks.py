"""Blocks. They work both ways, and nothing that the blocked player sees may tell of one."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Malformed
from ginclub.state import presence
from lobby.models import Block, Invitation, State


def blocks_between(a: Player, b: Player) -> QuerySet[Block]:
    return Block.objects.filter(Q(player=a, other=b) | Q(player=b, other=a))


def is_blocked(a: Player, b: Player) -> bool:
    """In either direction."""
    return blocks_between(a, b).exists()


def has_blocked(*, player: Player, other: Player) -> bool:
    """In one direction only, and so safe to show to `player`."""
    return Block.objects.filter(player=player.pk, other=other.pk).exists()


def blocked_by(player: Player) -> QuerySet[Player]:
    others = Block.objects.filter(player=player).values("other")
    return Player.objects.filter(pk__in=others).order_by("name_key")


def host_is_blocked(player: Player) -> Q:
    """`is_blocked`, for a query of invitations."""
    mine, theirs = Block.objects.filter(player=player), Block.objects.filter(other=player)
    return Q(host__in=mine.values("other")) | Q(host__in=theirs.values("player"))


def kept_apart(player_ids: Collection[int]) -> dict[int, set[int]]:
    """`is_blocked`, for many players in one query: those whom each of them may not meet."""
    apart = defaultdict(set)
    blocks = Block.objects.filter(Q(player__in=player_ids) | Q(other__in=player_ids))
    for player, other in blocks.values_list("player", "other"):
        apart[player].add(other)
        apart[other].add(player)
    return apart


@transaction.atomic
def block(*, player: Player, other: Player) -> None:
    if player == other:
        raise Malformed("own_name", _("You cannot block yourself."))
    lock_players(player.pk, other.pk)
    Block.objects.get_or_create(player=player, other=other)
    # The other's invitations are only hidden: closing them would tell.
    Invitation.objects.open().filter(host=player, opponent=other).close(State.WITHDRAWN)
    presence.announce()


def unblock(*, player: Player, other: Player) -> None:
    Block.objects.filter(player=player, other=other).delete()
    presence.announce()
