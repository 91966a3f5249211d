"""Deciding a complaint."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden, Malformed
from ginclub.text.cleaning import clean_words
from lobby.afterword.kudos import set_revoked
from lobby.afterword.models import Kudos
from lobby.members.roster import lock_players
from moderation import alerts, log, sanctions
from moderation.cases import retention
from moderation.cases.filing import LONGEST
from moderation.cases.queue import find_case
from moderation.models import Complaint, Offence, Sanction

OUTCOMES = (Complaint.Status.UPHELD, Complaint.Status.DISMISSED)
REVOKING = (Offence.RUDENESS, Offence.MOCKERY)


def hold(complaint: Complaint) -> None:
    """Wait for whoever else is acting on this case, which is then to be read afresh.

    The players come first, as they do when one of them leaves the club.
    """
    lock_players(*complaint.party_ids)
    Complaint.objects.select_for_update(no_key=True).values("pk").get(pk=complaint.pk)


def accused_gave_kudos(complaint: Complaint) -> bool:
    return Kudos.objects.filter(match=complaint.match_id, giver=complaint.accused_id).exists()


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
    """`revoke_kudos` counts only where the reason is `other`."""
    hold(find_case(complaint_id, judge))
    complaint = find_case(complaint_id, judge)
    if not complaint.is_open:
        raise Conflict("already_decided", _("This case has already been decided."))
    complaint.status, complaint.answer = outcome, clean_words(answer, most=LONGEST)
    complaint.decided_by, complaint.decided_at = judge, timezone.now()
    complaint.next_alert_at = None
    if sanction:
        _check_sanction(complaint, judge, sanction)
        sanctions.impose(complaint, sanction)
    revoking = complaint.reason in REVOKING or (complaint.reason == Offence.OTHER and revoke_kudos)
    if outcome == Complaint.Status.UPHELD and revoking and accused_gave_kudos(complaint):
        set_revoked(match=complaint.match, giver=complaint.accused, revoked=True)
        complaint.kudos_revoked = True
        if not sanction:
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
    return find_case(complaint_id, judge)


def _check_sanction(complaint: Complaint, judge: Player, sanction: str) -> None:
    if sanction == Sanction.Kind.BAN and not judge.is_admin:
        raise Forbidden("not_an_admin", _("Only an admin may ban a player."))
    if complaint.status != Complaint.Status.UPHELD:
        raise Malformed("sanction_without_cause", _("A dismissed complaint carries no sanction."))
    if complaint.accused is None:
        raise Conflict("accused_left", _("That player has left the club."))
