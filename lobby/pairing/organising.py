"""What the organiser can do for members who have no match."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Absence, Match
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.db.locks import take_lock
from ginclub.errors import Conflict, Malformed
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from lobby.members.directory import in_order
from lobby.organiser.announcements import PAUSE, STEP
from lobby.organiser.roster import IS_IDLE
from lobby.pairing.models import Wish
from lobby.pairing.seating import seat

BETWEEN_ASKINGS = timedelta(days=7)


class Overview(NamedTuple):
    unasked: int
    willing: list[str]
    waiting: list[str]  # of those, the ones with no match


def overview() -> Overview:
    willing = Player.objects.filter(pk__in=Wish.objects.willing().values("pk"))
    return Overview(
        unasked=_unasked().count(),
        willing=[member.name for member in in_order(willing)],
        waiting=[member.name for member in in_order(willing.filter(IS_IDLE))],
    )


def _unasked() -> QuerySet[Player]:
    """Those with no match who could have one, and have not been asked, or said no, this week."""
    now = timezone.now()
    since = now - BETWEEN_ASKINGS
    spared = Wish.objects.filter(Q(asked_at__gt=since) | Q(chosen_at__gt=since, matches=0))
    away = Absence.objects.filter(start__lte=now, end__gt=now)
    free = Player.objects.members().filter(banned_at=None, must_confirm=False, is_program=False)
    free = free.exclude(suspended_until__gt=now).filter(IS_IDLE)
    settled = (Wish.objects.willing() | spared).values("player")
    return free.exclude(pk__in=settled).exclude(pk__in=away.values("player"))


def ask_the_idle(*, admin: Player) -> int:
    """How many were asked. In steps, so that if it is cut short, asking again reaches the rest."""
    check_admin(admin)
    asked, at = 0, timezone.now()
    while True:
        with transaction.atomic():
            take_lock("ask_the_idle")
            members = list(_unasked().select_for_update(no_key=True).order_by("pk")[:STEP])
            if not members:
                return asked
            Wish.objects.bulk_create(
                [Wish(player=member, asked_at=timezone.now()) for member in members],
                update_conflicts=True,
                update_fields=["asked_at"],
                unique_fields=["player"],
            )
            outbox.post(*map(_question, members))
            admin_acted.send(None, admin=admin, kind="pairing_offered", count=len(members), at=at)
        asked += len(members)
        time.sleep(PAUSE)


def _question(member: Player) -> outbox.Draft:
    return outbox.Draft(player=member, kind=NoticeKind.ANNOUNCEMENT, writer="pairing.question")


@transaction.atomic
def seat_two(*, admin: Player, first: str, second: str) -> Match:
    """The sweep seats those who have room, so this may give each one match over their number."""
    check_admin(admin)
    players = find_player(first), find_player(second)
    if players[0] == players[1]:
        raise Malformed("same_member", _("Choose two different members."))
    for player in players:
        if not Wish.objects.willing().filter(pk=player.pk).exists():
            message = _("%(name)s has not asked to be paired, or has been paused.")
            raise Conflict("not_willing", message % {"name": player.name})
    match = seat((players[0].pk, players[1].pk), spare=1)
    if match is None:  # one answer for every cause, since one of them is a block
        message = _(
            "These two cannot be seated now. They may be playing each other already, or one of"
            " them may be away or have enough matches."
        )
        raise Conflict("cannot_seat", message)
    for player in players:
        admin_acted.send(None, admin=admin, kind="seated", subject=player)
    return match
