"""Deciding a complaint."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Malformed
from ginclub.text.cleaning import clean_words
from lobby.afterword.kudos import set_revoked
from lobby.afterword.models import Kudos
from moderation import alerts, log, sanctions
from moderation.cases import retention
from moderation.cases.queue import find_complaint
from moderation.models import LONGEST, Complaint, Offence

OUTCOMES = (Complaint.Status.UPHELD, Complaint.Status.DISMISSED)
REVOKING = (Offence.RUDENESS, Offence.MOCKERY)
REVOKING_BY_CHOICE = (Offence.SPAM, Offence.OTHER)


def _hold(complaint: Complaint) -> None:
    """Wait for whoever else is acting on this complaint, which is then to be read afresh.

    The players come first, as they do when one of them leaves the club.
    """
    lock_players(*complaint.party_ids)
    Complaint.objects.select_for_update(no_key=True).values("pk").get(pk=complaint.pk)


def kudos_of_accused(complaint: Complaint) -> Kudos | None:
    if complaint.match_id is None:
        return None
    return Kudos.objects.filter(match=complaint.match_id, giver=complaint.accused_id).first()


@transaction.atomic
def decide_complaint(
    *,
    complaint_id: str,
    judge: Player,
    outcome: str,
    answer: str,
    sanction: str | None = None,
    revoke_kudos: bool = False,
) -> Complaint:
    """`revoke_kudos` counts only where the reason is `spam` or `other`."""
    _hold(find_complaint(complaint_id, judge))
    complaint = find_complaint(complaint_id, judge)
    if not complaint.is_open:
        raise Conflict("already_decided", _("This complaint has already been decided."))
    complaint.status, complaint.answer = outcome, clean_words(answer, most=LONGEST)
    complaint.decided_by, complaint.decided_at = judge, timezone.now()
    complaint.next_alert_at = None
    if sanction:
        _check_sanction(complaint, judge, sanction)
        assert complaint.accused
        sanctions.impose(
            complaint.accused, sanction, category=complaint.reason, judge=judge, complaint=complaint
        )
    revoking = complaint.reason in REVOKING or (
        complaint.reason in REVOKING_BY_CHOICE and revoke_kudos
    )
    if outcome == Complaint.Status.UPHELD and revoking and (kudos := kudos_of_accused(complaint)):
        set_revoked(match=kudos.match, giver=complaint.accused, revoked=True)
        complaint.kudos_revoked, complaint.kudos_had_points = True, kudos.carries_points
        if kudos.carries_points and not sanction:
            alerts.tell([complaint.accused], "revocation", complaint)
    complaint.save()
    log.record(
        outcome,
        actor=judge,
        subject=complaint.accused,
        complaint=complaint,
        sanction=sanction or "",
    )
    alerts.tell([complaint.reporter], "answer", complaint)
    retention.erase_closed(Complaint.objects.filter(pk=complaint.pk))
    return find_complaint(complaint_id, judge)


def _check_sanction(complaint: Complaint, judge: Player, sanction: str) -> None:
    sanctions.check_may_impose(judge, sanction)
    if complaint.status != Complaint.Status.UPHELD:
        raise Malformed("sanction_without_cause", _("A dismissed complaint carries no sanction."))
    if complaint.accused is None:
        raise Conflict("accused_left", _("That player has left the club."))
