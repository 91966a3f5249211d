"""Calling a few members to a newcomer's open table, when nobody has come to it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.db.locks import take_lock
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from lobby.members.blocks import kept_apart
from lobby.models import Invitation, InvitationQuerySet, State, host_is_barred
from lobby.pairing.models import Call, Wish
from lobby.pairing.wishes import QUIET_AFTER, Circumstances, is_newcomer, may_be_paired

WAITS_FOR = timedelta(hours=1)
CALLED = 3  # members for one newcomer
BETWEEN_CALLS = timedelta(days=1)  # to one member
REMEMBERED = timedelta(days=14)  # a wish for a match, and that a newcomer has had their calls
CONSIDERED = 100


def call_to_tables() -> None:
    oldest_of_each: dict[int, Invitation] = {}
    for table in _waiting_tables().order_by("created_at"):
        oldest_of_each.setdefault(table.host_id, table)
    if oldest_of_each and (members := _lately_wanting()):
        apart = kept_apart(oldest_of_each)
        for host, table in oldest_of_each.items():
            fitting = (one for one in members if one.pk != host and one.pk not in apart[host])
            if chosen := list(fitting)[:CALLED]:
                _call(table, chosen)
                members = [member for member in members if member not in chosen]


def forget_calls() -> None:
    Call.objects.filter(at__lt=timezone.now() - REMEMBERED).delete()


def _waiting_tables() -> InvitationQuerySet:
    tables = Invitation.objects.open().filter(public=True, host__is_program=False)
    tables = tables.filter(is_newcomer("host"), created_at__lte=timezone.now() - WAITS_FOR)
    helped = Call.objects.exclude(newcomer=None).values("newcomer")
    return tables.exclude(host_is_barred()).exclude(host__in=helped)


def _lately_wanting() -> list[Player]:
    """Those who have pairing on, or lately opened or took a table. The fewest matches first."""
    now = timezone.now()
    tables = Invitation.objects.filter(
        state__in=State.values, expires_at__gt=now - REMEMBERED, public=True
    ).filter(created_at__gt=now - REMEMBERED)
    wanting = Q(pk__in=Wish.objects.willing().values("pk")) | Q(pk__in=tables.values("host"))
    wanting |= Q(pk__in=tables.filter(state=State.ACCEPTED).values("match__guest"))
    here = Q(visited_on__gte=(now - QUIET_AFTER).date()) | Q(last_login__gte=now - QUIET_AFTER)
    called = Call.objects.filter(at__gt=now - BETWEEN_CALLS).values("player")
    members = Player.objects.members().filter(wanting, here).exclude(pk__in=called)
    # At random, or the same few would be called to every table.
    free = list(filter(may_be_paired, members.order_by("?")[:CONSIDERED]))
    circumstances = Circumstances([member.pk for member in free])
    free = [member for member in free if not circumstances.is_away(member)]
    return sorted(free, key=lambda member: len(circumstances.partners[member.pk]))


@transaction.atomic
def _call(table: Invitation, members: list[Player]) -> None:
    take_lock("call_to_tables")
    recent = Q(player__in=members, at__gt=timezone.now() - BETWEEN_CALLS)
    if Call.objects.filter(recent | Q(newcomer=table.host_id)).exists():  # by another sweep
        return
    Call.objects.bulk_create(Call(player=member, newcomer_id=table.host_id) for member in members)
    for member in members:
        draft = outbox.Draft(
            player=member,
            kind=NoticeKind.INVITATION,
            writer="pairing.table",
            facts={"invitation": table.pk},
        )
        outbox.post(draft)
