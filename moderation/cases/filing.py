"""Filing a complaint. Nothing here may change a byte of what the accused is shown.

`since` is for a sign-in that came by an admin's help: it must find no trace of an earlier one.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Conflict, Forbidden, Malformed, NotFound, TooFast
from ginclub.text.cleaning import clean_words
from lobby.afterword import kudos
from lobby.talk import remarks
from moderation import alerts
from moderation.cases import evidence
from moderation.judges import first_called, judges_between
from moderation.models import LONGEST, Complaint, Note, Offence

WINDOW = timedelta(days=30)
MOST_A_DAY = 10
MOST_NOTES = 10
DAY = timedelta(days=1)


def time_to_answer() -> timedelta:
    return timedelta(seconds=settings.GINCLUB_COMPLAINT_SECONDS)


def party_ids(reporter: Player, about: Match | Player) -> list[int]:
    ids = (about.host_id, about.guest_id) if isinstance(about, Match) else (reporter.pk, about.pk)
    return [pk for pk in ids if pk]


def why_unreportable(reporter: Player, about: Match | Player) -> ClubError | None:
    """Why this player cannot report this match or player, if they cannot. It makes no query."""
    if reporter.is_banned:
        return Forbidden("banned", _("You are banned from the club."))
    if isinstance(about, Player):
        if reporter.is_guest:
            return Forbidden("guest", _("Only a member of the club can report a player."))
        return (
            Malformed("own_name", _("You cannot report yourself.")) if about == reporter else None
        )
    if about.club_player:
        return Conflict("no_accused", _("A club player is not a person, and cannot be reported."))
    if not (about.host_id and about.guest_id):
        return Conflict("partner_left", _("Your partner has left the club."))
    if about.ended_at and timezone.now() > about.ended_at + WINDOW:
        return Conflict("too_late", _("A complaint can be filed for 30 days after a match."))
    return None


def still_open(reporter: Player, about: Match | Player, since: datetime | None) -> Complaint | None:
    own = Complaint.objects.filed_by(reporter, since=since).open()
    if isinstance(about, Match):
        return own.filter(match=about).first()
    return own.filter(match=None, accused=about).first()


@transaction.atomic
def file_complaint(
    *,
    about: Match | Player,
    reporter: Player,
    reason: str,
    text: str = "",
    since: datetime | None = None,
) -> Complaint:
    text = clean_words(text, most=LONGEST, required=False)
    parties = lock_players(*party_ids(reporter, about))
    if refusal := why_unreportable(parties.pop(reporter.pk), about):
        raise refusal
    if still_open(reporter, about, since):
        message = _("Your earlier complaint awaits an answer. You can add a note to it.")
        raise Conflict("already_open", message)
    now, [accused] = timezone.now(), parties.values()
    _check_allowance(reporter, now, since)
    match = about if isinstance(about, Match) else None
    complaint = Complaint.objects.create(
        match=match,
        reporter=reporter,
        accused=accused,
        reason=reason,
        text=text,
        evidence=evidence.copy_evidence(match, reporter, now) if match else None,
        invitations=None if match else evidence.count_invitations(accused, reporter, now),
        filed_at=now,
        due_at=now + time_to_answer(),
        next_alert_at=now + time_to_answer() / 2,
    )
    if match and reason != Offence.STALLING:
        kudos.hide_reported(match=match, reporter=reporter)
        remarks.set_hidden(match=match, player=reporter, hidden=True)
    alerts.tell(first_called(judges_between(complaint.party_ids)), "filed", complaint)
    return complaint


def _check_allowance(reporter: Player, now: datetime, since: datetime | None) -> None:
    """A rule of the club and no `Rate`, so it holds with the rate limits off."""
    lately = Complaint.objects.filed_by(reporter, since=since).filter(filed_at__gt=now - DAY)
    times = list(lately.values_list("filed_at", flat=True))
    if len(times) >= MOST_A_DAY:
        message = _("You may file at most %(most)d complaints a day.") % {"most": MOST_A_DAY}
        raise TooFast(message, wait=round((min(times) + DAY - now).total_seconds()))


def find_own(complaint_id: str, reporter: Player, since: datetime | None) -> Complaint:
    complaint = Complaint.objects.filed_by(reporter, since=since).filter(pk=complaint_id).first()
    if complaint is None:
        raise NotFound
    return complaint


@transaction.atomic
def add_note(*, complaint: Complaint, text: str) -> Note:
    text = clean_words(text, most=LONGEST)
    locked = Complaint.objects.select_for_update(no_key=True).defer("evidence")
    if not locked.get(pk=complaint.pk).is_open:
        raise Conflict("already_decided", _("This complaint has been answered."))
    if complaint.notes.count() >= MOST_NOTES:
        message = _("A complaint takes at most %(most)d notes.") % {"most": MOST_NOTES}
        raise Conflict("too_many_notes", message)
    return complaint.notes.create(text=text)
