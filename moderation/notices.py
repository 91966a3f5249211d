"""The words of moderation's notices. None names a party or quotes a player."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ginclub.accounts.models import Player
from ginclub.notices.messages import Message, writer
from ginclub.text.times import date_and_time
from moderation.cases import queue
from moderation.cases.judges import is_judge
from moderation.models import Appeal, Complaint
from moderation.sanctions import effect_of, revocations_of, sanctions_of


def _category(label: str) -> str:
    return _("Category: %(reason)s.") % {"reason": label.lower()}


def _alert(judge: Player, facts: dict[str, Any], subject: str, due: str) -> Message | None:
    case = queue.open_cases(judge).filter(pk=facts["id"]).first() if is_judge(judge) else None
    if case is None:
        return None
    lines = [_category(case.get_reason_display()), due % {"time": date_and_time(case.due_at)}]
    return Message(subject, lines, case.get_absolute_url(), _("Open the case"))


def _to_a_party(subject: str, lines: list[str], about: str) -> Message:
    return Message(subject, lines, f"{reverse('complaints')}#{about}", _("See it in the club"))


def _paragraphs(answer: str) -> list[str]:
    return [line for line in answer.splitlines() if line.strip()]


@writer("moderation.filed")
def word_filed(player: Player, facts: dict[str, Any]) -> Message | None:
    return _alert(player, facts, _("A new complaint"), _("Answer due: %(time)s."))


@writer("moderation.halfway")
def word_halfway(player: Player, facts: dict[str, Any]) -> Message | None:
    return _alert(player, facts, _("A complaint is still waiting"), _("Answer due: %(time)s."))


@writer("moderation.overdue")
def word_overdue(player: Player, facts: dict[str, Any]) -> Message | None:
    return _alert(player, facts, _("A complaint is overdue"), _("The answer was due: %(time)s."))


@writer("moderation.apology")
def word_apology(player: Player, facts: dict[str, Any]) -> Message | None:
    if not Complaint.objects.filed_by(player).open().filter(pk=facts["id"]).exists():
        return None
    lines = [_("We are sorry: the answer is late. Your complaint stays open until it comes.")]
    return _to_a_party(_("We are late with your complaint"), lines, facts["id"])


@writer("moderation.answer")
def word_answer(player: Player, facts: dict[str, Any]) -> Message:
    complaint = Complaint.objects.filed_by(player).get(pk=facts["id"])
    upheld = complaint.status == Complaint.Status.UPHELD
    subject = _("Your complaint was upheld") if upheld else _("Your complaint was dismissed")
    return _to_a_party(subject, _paragraphs(complaint.answer), complaint.pk)


@writer("moderation.sanction")
def word_sanction(player: Player, facts: dict[str, Any]) -> Message | None:
    sanction = sanctions_of(player).get(pk=facts["id"])
    if sanction.lifted_at:
        return None
    lines = [
        _category(sanction.get_category_display()),
        effect_of(sanction),
        _("You may appeal once, until %(time)s.") % {"time": date_and_time(sanction.appeal_by)},
    ]
    subject = _("A moderator’s decision: %(kind)s") % {"kind": sanction.get_kind_display().lower()}
    return _to_a_party(subject, lines, sanction.pk)


@writer("moderation.revocation")
def word_revocation(player: Player, facts: dict[str, Any]) -> Message | None:
    case = revocations_of(player).filter(pk=facts["id"]).first()
    if case is None:
        return None
    lines = [
        _category(case.get_reason_display()),
        _(
            "A moderator found a breach of the code of conduct in one of your matches, so your "
            "afterword to it earns no Authority. There is no other penalty."
        ),
    ]
    return Message(_("Points revoked"), lines, reverse("conduct"), _("Code of conduct"))


@writer("moderation.appeal")
def word_appeal(player: Player, facts: dict[str, Any]) -> Message | None:
    for appeal in queue.open_appeals(player) if is_judge(player) else []:
        if appeal.pk == facts["id"]:
            lines = [_("A player asks the club to look at a sanction again.")]
            return Message(_("A new appeal"), lines, appeal.get_absolute_url(), _("Open the case"))
    return None


@writer("moderation.appeal_answer")
def word_appeal_answer(player: Player, facts: dict[str, Any]) -> Message:
    appeal = Appeal.objects.get(pk=facts["id"], sanction__player=player)
    granted = appeal.status == Appeal.Status.GRANTED
    subject = _("Your appeal was granted") if granted else _("Your appeal was denied")
    return _to_a_party(subject, _paragraphs(appeal.answer), appeal.sanction_id)


@writer("moderation.appointed")
def word_appointed(player: Player, facts: dict[str, Any]) -> Message | None:
    """It stands in for the alerts of cases that were filed while nobody could judge them."""
    if not is_judge(player):
        return None
    lines = [_("From now on the club will call you when a player files a complaint.")]
    if count := queue.waiting_count(player):
        waiting = ngettext("%(count)s case is waiting.", "%(count)s cases are waiting.", count)
        lines.append(waiting % {"count": count})
    return Message(_("You are now a moderator"), lines, reverse("desk"), _("Open the desk"))
