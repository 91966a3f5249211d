"""The words of moderation's notices. None names a party or quotes a player."""

from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import CAUTION
from ginclub.notices.messages import Later, Message, writer
from ginclub.text.cleaning import paragraphs
from ginclub.text.times import date_and_time
from moderation.cases import queue
from moderation.judges import is_judge
from moderation.models import Appeal, Complaint, Sanction
from moderation.sanctions import effect_of, revocations_of, sanctions_of

Facts = dict[str, Any]


def _category(label: str) -> str:
    return _("Category: %(reason)s.") % {"reason": label}


def _due(case: Complaint | Appeal) -> str:
    line = _("The answer was due: %(time)s.") if case.is_overdue else _("Answer due: %(time)s.")
    return line % {"time": date_and_time(case.due_at)}


def _complaint_alert(judge: Player, facts: Facts, subject: str) -> Message | None:
    for complaint in queue.open_complaints(judge).filter(pk=facts["id"]) if is_judge(judge) else ():
        lines = [_category(complaint.get_reason_display()), _due(complaint)]
        return Message(subject, lines, complaint.get_absolute_url(), _("Open the complaint"))
    return None


def _appeal_alert(judge: Player, facts: Facts, subject: str) -> Message | None:
    for appeal in queue.open_appeals(judge).filter(pk=facts["id"]) if is_judge(judge) else ():
        lines = [_("A player asks the club to look at a sanction again."), _due(appeal)]
        return Message(subject, lines, appeal.get_absolute_url(), _("Open the appeal"))
    return None


def _to_a_party(subject: str, lines: list[str], about: str) -> Message:
    return Message(subject, lines, f"{reverse('complaints')}#{about}", _("See it in the club"))


def _to_the_reporter(complaint: Complaint, subject: str, lines: list[str]) -> Message | Later:
    """An admin who has since helped them in could have added an address or a device."""
    helped_at = complaint.reporter.helped_at if complaint.reporter else None
    if helped_at and complaint.filed_at < helped_at and timezone.now() < helped_at + CAUTION:
        return Later(helped_at + CAUTION)
    return _to_a_party(subject, lines, complaint.pk)


@writer("moderation.filed")
def word_filed(player: Player, facts: Facts) -> Message | None:
    return _complaint_alert(player, facts, _("A new complaint"))


@writer("moderation.halfway")
def word_halfway(player: Player, facts: Facts) -> Message | None:
    return _complaint_alert(player, facts, _("A complaint is still waiting"))


@writer("moderation.overdue")
def word_overdue(player: Player, facts: Facts) -> Message | None:
    return _complaint_alert(player, facts, _("A complaint is overdue"))


@writer("moderation.apology")
def word_apology(player: Player, facts: Facts) -> Message | Later | None:
    for complaint in Complaint.objects.filed_by(player).open().filter(pk=facts["id"]):
        lines = [_("We are sorry: the answer is late. Your complaint stays open until it comes.")]
        return _to_the_reporter(complaint, _("We are late with your complaint"), lines)
    return None


@writer("moderation.answer")
def word_answer(player: Player, facts: Facts) -> Message | Later:
    complaint = Complaint.objects.filed_by(player).get(pk=facts["id"])
    upheld = complaint.status == Complaint.Status.UPHELD
    subject = _("Your complaint was upheld") if upheld else _("Your complaint was dismissed")
    lines = paragraphs(complaint.answer)
    if complaint.cost_points:
        lines.append(
            _("The reported words no longer count, so you lose the 2 Authority they gave you.")
        )
    return _to_the_reporter(complaint, subject, lines)


@writer("moderation.sanction")
def word_sanction(player: Player, facts: Facts) -> Message | None:
    sanction = sanctions_of(player).get(pk=facts["id"])
    if sanction.lifted_at:
        return None
    subjects: dict[str, str] = {
        Sanction.Kind.WARNING: _("A moderator’s decision: warning"),
        Sanction.Kind.MUTE: _("A moderator’s decision: mute"),
        Sanction.Kind.SUSPEND: _("A moderator’s decision: suspension"),
        Sanction.Kind.BAN: _("A moderator’s decision: ban"),
    }
    lines = [_category(sanction.get_category_display()), *paragraphs(sanction.reason)]
    lines.append(effect_of(sanction))
    if sanction.cost_points:
        lines.append(
            _("Your warm words in one match no longer count, so you lose their 1 Authority.")
        )
    if sanction.may_appeal:
        until = date_and_time(sanction.appeal_by)
        lines.append(_("You may appeal once, until %(time)s.") % {"time": until})
    return _to_a_party(subjects[sanction.kind], lines, sanction.pk)


@writer("moderation.revocation")
def word_revocation(player: Player, facts: Facts) -> Message | None:
    for complaint in revocations_of(player).filter(pk=facts["id"]):
        lines = [
            _category(complaint.get_reason_display()),
            _(
                "A moderator found a breach of the code of conduct in one of your matches, so you "
                "lose the 1 Authority of your warm words in it. There is no other penalty."
            ),
        ]
        return Message(_("Points revoked"), lines, reverse("conduct"), _("Code of conduct"))
    return None


@writer("moderation.appeal")
def word_appeal(player: Player, facts: Facts) -> Message | None:
    return _appeal_alert(player, facts, _("A new appeal"))


@writer("moderation.appeal_halfway")
def word_appeal_halfway(player: Player, facts: Facts) -> Message | None:
    return _appeal_alert(player, facts, _("An appeal is still waiting"))


@writer("moderation.appeal_overdue")
def word_appeal_overdue(player: Player, facts: Facts) -> Message | None:
    return _appeal_alert(player, facts, _("An appeal is overdue"))


@writer("moderation.appeal_apology")
def word_appeal_apology(player: Player, facts: Facts) -> Message | None:
    appeal = Appeal.objects.get(pk=facts["id"], sanction__player=player)
    if not appeal.is_open:
        return None
    lines = [_("We are sorry: the answer is late. Your appeal stays open until it comes.")]
    return _to_a_party(_("We are late with your appeal"), lines, appeal.sanction_id)


@writer("moderation.appeal_answer")
def word_appeal_answer(player: Player, facts: Facts) -> Message:
    appeal = Appeal.objects.get(pk=facts["id"], sanction__player=player)
    granted = appeal.status == Appeal.Status.GRANTED
    subject = _("Your appeal was granted") if granted else _("Your appeal was denied")
    lines, complaint = paragraphs(appeal.answer), appeal.sanction.complaint
    if (
        granted
        and complaint
        and complaint.kudos_had_points
        and not complaint.is_kudos_revoked_by_any()
    ):
        lines.append(_("Your warm words count again, and their Authority is back."))
    return _to_a_party(subject, lines, appeal.sanction_id)


@writer("moderation.appointed")
def word_appointed(player: Player, facts: Facts) -> Message | None:
    """It stands in for the alerts of cases that were filed while nobody could judge them."""
    if not is_judge(player):
        return None
    lines = [_("From now on the club will tell you when a player files a complaint.")]
    if count := queue.waiting_count(player):
        waiting = ngettext("%(count)s case is waiting.", "%(count)s cases are waiting.", count)
        lines.append(waiting % {"count": count})
    return Message(_("You are now a moderator"), lines, reverse("desk"), _("Open the desk"))
