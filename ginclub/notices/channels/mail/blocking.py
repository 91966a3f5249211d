"""Waiting while the server refuses all mail, as a provider does that has blocked the account.

No wording tells such a refusal from that of one mail. Only whether other mail goes through does.
"""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from ginclub.notices.channels.mail import MAIL
from ginclub.notices.faults import update_state
from ginclub.notices.models import ChannelState, Notice, NoticeKind

BLOCKED_AFTER = 3  # refusals in a row
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
MOST_LONE_REFUSALS = 3  # then the fault is the mail's own


def wait_after(refusals: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(refusals, 10)), LONGEST_WAIT)


def server_state() -> ChannelState:
    return ChannelState.objects.filter(channel=MAIL).first() or ChannelState(channel=MAIL)


def is_blocked(state: ChannelState) -> bool:
    return state.refusals >= BLOCKED_AFTER


def _is_paused(state: ChannelState) -> bool:
    return state.paused_until is not None and state.paused_until > timezone.now()


def next_try() -> datetime | None:
    """None unless all mail is refused."""
    state, now = server_state(), timezone.now()
    return max(state.paused_until or now, now) if is_blocked(state) else None


def may_try(state: ChannelState) -> bool:
    """A new sign-in code is tried even during the wait, since the block may have been lifted."""
    if not _is_paused(state):
        return True
    has_rested = state.failed_at is None or state.failed_at + FIRST_WAIT <= timezone.now()
    new_codes = Notice.objects.due(MAIL).filter(kind=NoticeKind.ASKED_FOR, refusals=0)
    return is_blocked(state) and has_rested and new_codes.exists()


def note_refusal(notices: list[Notice]) -> ChannelState:
    """Those are the notices of one mail."""
    state = server_state()
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(
        refusals=F("refusals") + 1, lone_refusals=F("lone_refusals") + int(not state.refusals)
    )
    if _is_paused(state):
        return state
    # Only a new mail makes the wait longer, so that a few bad ones cannot hold up the rest.
    if not (is_blocked(state) and all(notice.refusals for notice in notices)):
        state.refusals += 1
    if is_blocked(state):
        state.paused_until = timezone.now() + wait_after(state.refusals - BLOCKED_AFTER)
    update_state(MAIL, refusals=state.refusals, paused_until=state.paused_until)
    return state


def end_the_wait() -> None:
    """A mail has gone through, so those that were refused are worth another try."""
    update_state(MAIL, refusals=0, paused_until=None)
    refused = Notice.objects.filter(channel=MAIL, failures__gt=0, refusals__gt=0, claim="")
    refused.filter(lone_refusals__lt=MOST_LONE_REFUSALS - 1).update(due_at=timezone.now())
