"""Who may judge what."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from moderation.models import Appeal


def is_judge(player: Player) -> bool:
    return (player.is_moderator or player.is_admin) and not player.is_banned


def check_judge(player: Player) -> None:
    if not is_judge(player):
        raise Forbidden("not_a_moderator", _("The desk is for the club’s moderators."))


def officers() -> QuerySet[Player]:
    return Player.objects.filter(Q(is_moderator=True) | Q(is_admin=True)).order_by("name_key")


def judges_between(party_ids: Collection[int]) -> list[Player]:
    return [judge for judge in officers().exclude(pk__in=party_ids) if is_judge(judge)]


def judges_of_appeal(appeal: Appeal) -> list[Player]:
    """Someone other than who imposed the sanction, where the club has someone else."""
    judges = judges_between(appeal.sanction.party_ids)
    return [judge for judge in judges if judge.pk != appeal.sanction.imposed_by_id] or judges


def first_called(judges: list[Player]) -> list[Player]:
    """The moderators among them or, if there is none, the admins."""
    return [judge for judge in judges if judge.is_moderator] or judges
