"""Admins appoint moderators, and remove them."""

from django.db import transaction
from django.utils.translation import gettext as _

from ginclub.accounts.lookup import find_player, lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signin.ways_in import check_may_be_staff
from ginclub.errors import Conflict
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from moderation import log
from moderation.models import Act


@transaction.atomic
def set_moderator(*, admin: Player, name: str, appointed: bool) -> Player:
    """Doing it again changes nothing, and is not logged."""
    check_admin(admin)
    [player] = lock_players(find_player(name).pk).values()
    if player.is_moderator == appointed:
        return player
    if appointed and player.is_banned:
        raise Conflict("banned", _("A banned player cannot be a moderator."))
    if appointed:
        check_may_be_staff(player)
    player.is_moderator = appointed
    player.save(update_fields=["is_moderator"])
    kind = Act.Kind.APPOINTED if appointed else Act.Kind.RELIEVED
    log.record(kind, actor=admin, subject=player)
    if appointed:
        outbox.post(
            outbox.Draft(player=player, kind=NoticeKind.MODERATION, writer="moderation.appointed")
        )
    return player
