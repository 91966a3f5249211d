"""Filing a complaint. Nothing here may change a byte of what the accused is shown."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Conflict, Forbidden, TooFast
from ginclub.text.cleaning import clean_words
from lobby.afterword import kudos
from lobby.members.roster import lock_players
from lobby.talk import remarks
from moderation import alerts
from moderation.cases.evidence import copy_evidence
from moderation.cases.judges import judges_between
from moderation.models import Complaint

LONGEST = 1000  # of a complaint, an appeal, and the answer to either
WINDOW = timedelta(days=30)
MOST_A_DAY = 10
DAY = timedelta(days=1)


def time_to_answer() -> timedelta:
    return timedelta(seconds=settings.GINCLUB_COMPLAINT_SECONDS)


def somebody_may_judge(match: Match) -> bool:
    return bool(judges_between([pk for pk in (match.host_id, match.guest_id) if pk]))


def why_closed(match: Match, reporter: Player) -> ClubError | None:
    """Why this player cannot report this match now, if they cannot."""
    if reporter.is_banned:
        return Forbidden("banned", _("You are banned from the club."))
    if match.club_player:
        return Conflict("no_accused", _("A club player is a program, and cannot be reported."))
    if not (match.host_id and match.guest_id):
        return Conflict("partner_left", _("Your partner has left the club."))
    if match.ended_at and timezone.now() > match.ended_at + WINDOW:
        return Conflict("too_late", _("A complaint can be filed for 30 days after a match."))
    if Complaint.objects.open().filter(match=match, reporter=reporter).exists():
        return Conflict("already_open", _("Your complaint about this match awaits an answer."))
    return None


@transaction.atomic
def file_complaint(*, match: Match, reporter: Player, reason: str, text: str = "") -> Complaint:
    text = clean_words(text, most=LONGEST, required=False)
    seated = lock_players(*filter(None, (match.host_id, match.guest_id)))
    if refusal := why_closed(match, seated[reporter.pk]):
        raise refusal
    now = timezone.now()
    _check_allowance(reporter, now)
    complaint = Complaint.objects.create(
        match=match,
        reporter=reporter,
        accused=match.opponent_of(reporter),
        reason=reason,
        text=text,
        evidence=copy_evidence(match, reporter, now),
        filed_at=now,
        due_at=now + time_to_answer(),
        next_alert_at=now + time_to_answer() / 2,
    )
    kudos.hide_reported(match=match, reporter=reporter)
    remarks.hide_reported(match=match, reporter=reporter)
    alerts.alert_at_filing(complaint)
    return complaint


def _check_allowance(reporter: Player, now: datetime) -> None:
    """A rule of the club and no `Rate`, so it holds with the rate limits off."""
    lately = Complaint.objects.filter(reporter=reporter, filed_at__gt=now - DAY)
    times = list(lately.values_list("filed_at", flat=True))
    if len(times) >= MOST_A_DAY:
        message = _("You may file at most %(most)d complaints a day.") % {"most": MOST_A_DAY}
        raise TooFast(message, wait=round((min(times) + DAY - now).total_seconds()))
