"""Appealing a sanction, and hearing the appeal."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden
from ginclub.text.cleaning import clean_words
from lobby.afterword.kudos import set_revoked
from moderation import alerts, log, sanctions
from moderation.cases import retention
from moderation.cases.queue import find_appeal, may_hear
from moderation.judges import first_called, judges_of_appeal
from moderation.models import LONGEST, Appeal, Complaint

OUTCOMES = (Appeal.Status.GRANTED, Appeal.Status.DENIED)
TIME_TO_ANSWER = timedelta(days=3)


@transaction.atomic
def file_appeal(*, sanction_id: str, player: Player, text: str) -> Appeal:
    lock_players(player.pk)
    sanction = sanctions.find_sanction(sanction_id, player)
    if sanction.was_appealed:
        raise Conflict("already_appealed", _("A sanction can be appealed only once."))
    if not sanction.may_appeal:
        raise Conflict("too_late", _("A sanction can be appealed for 14 days."))
    now = timezone.now()
    appeal = Appeal.objects.create(
        sanction=sanction,
        text=clean_words(text, most=LONGEST),
        filed_at=now,
        due_at=now + TIME_TO_ANSWER,
        next_alert_at=now + TIME_TO_ANSWER / 2,
    )
    alerts.tell(first_called(judges_of_appeal(appeal)), "appeal", appeal)
    return appeal


@transaction.atomic
def decide_appeal(*, appeal_id: str, judge: Player, outcome: str, answer: str) -> Appeal:
    lock_players(*find_appeal(appeal_id, judge).sanction.party_ids)
    appeal = find_appeal(appeal_id, judge)
    if not appeal.is_open:
        raise Conflict("already_decided", _("This appeal has already been decided."))
    if not may_hear(appeal, judge):
        raise Forbidden("own_decision", _("You imposed this sanction, so someone else judges it."))
    appeal.status, appeal.answer = outcome, clean_words(answer, most=LONGEST)
    appeal.decided_by, appeal.decided_at = judge, timezone.now()
    appeal.next_alert_at = None
    appeal.save()
    sanction = appeal.sanction
    if outcome == Appeal.Status.GRANTED:
        sanctions.lift(sanction)
        if sanction.complaint:
            _restore_points(sanction.complaint)
    log.record(
        outcome,
        actor=judge,
        subject=sanction.player,
        complaint=sanction.complaint,
        sanction=sanction.kind,
    )
    alerts.tell([sanction.player], "appeal_answer", appeal)
    retention.erase_closed(Complaint.objects.filter(pk=sanction.complaint_id))
    return appeal


def _restore_points(complaint: Complaint) -> None:
    """Unless another upheld complaint has revoked the same kudos."""
    if complaint.match and complaint.kudos_revoked:
        complaint.kudos_revoked = False
        complaint.save(update_fields=["kudos_revoked"])
        if not complaint.is_kudos_revoked_by_any():
            set_revoked(match=complaint.match, giver=complaint.accused, revoked=False)
