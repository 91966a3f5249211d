"""Appealing a sanction, and hearing the appeal."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden
from ginclub.text.cleaning import clean_words
from lobby.afterword.kudos import set_revoked
from lobby.members.roster import lock_players
from moderation import alerts, log, sanctions
from moderation.cases import retention
from moderation.cases.decisions import hold
from moderation.cases.filing import LONGEST
from moderation.cases.judges import first_called, judges_of_appeal
from moderation.cases.queue import find_appeal, may_hear
from moderation.models import Appeal, Complaint

OUTCOMES = (Appeal.Status.GRANTED, Appeal.Status.DENIED)


@transaction.atomic
def file_appeal(*, sanction_id: str, player: Player, text: str) -> Appeal:
    lock_players(player.pk)
    sanction = sanctions.find_sanction(sanction_id, player)
    if hasattr(sanction, "appeal"):
        raise Conflict("already_appealed", _("A sanction can be appealed only once."))
    if not sanction.may_appeal:
        raise Conflict("too_late", _("A sanction can be appealed for 14 days."))
    appeal = Appeal.objects.create(sanction=sanction, text=clean_words(text, most=LONGEST))
    alerts.tell(first_called(judges_of_appeal(appeal)), "appeal", appeal)
    return appeal


@transaction.atomic
def decide_appeal(*, appeal_id: str, judge: Player, outcome: str, answer: str) -> Appeal:
    hold(find_appeal(appeal_id, judge).sanction.complaint)
    appeal = find_appeal(appeal_id, judge)
    if not appeal.is_open:
        raise Conflict("already_decided", _("This case has already been decided."))
    if not may_hear(appeal, judge):
        raise Forbidden("own_decision", _("You imposed this sanction, so someone else judges it."))
    appeal.status, appeal.answer = outcome, clean_words(answer, most=LONGEST)
    appeal.decided_by, appeal.decided_at = judge, timezone.now()
    appeal.save()
    sanction = appeal.sanction
    if outcome == Appeal.Status.GRANTED:
        sanctions.lift(sanction)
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
    same_words = Complaint.objects.filter(match=complaint.match_id, accused=complaint.accused_id)
    same_words.filter(pk=complaint.pk).update(kudos_revoked=False)
    if not same_words.filter(kudos_revoked=True).exists():
        set_revoked(match=complaint.match, giver=complaint.accused, revoked=False)
