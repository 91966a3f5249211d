"""One notice to a player for each turn of events, however many matches it is about."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.log.append import CHAMPIONSHIP_FIRST_TURN
from games.play.moves import limit_for
from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.messages import Later, Message, writer
from ginclub.notices.models import NoticeKind
from ginclub.text.times import date_and_time, duration
from lobby.championships.models import Championship, ChampionshipStatus, Participant, Stage

LAST_DAYS = timedelta(days=3)


def _post(name: str, participants: Iterable[Participant], due_at: datetime | None = None) -> None:
    drafts = (
        outbox.Draft(
            player=one.player,
            kind=NoticeKind.CHAMPIONSHIP,
            writer=name,
            facts={"participant": one.pk},
            due_at=due_at,
        )
        for one in participants
        if one.player and not one.is_out
    )
    outbox.post(*drafts)


def post_stage(stage: Stage, participants: list[Participant]) -> None:
    _post("championships.stage", participants)
    if stage.ends_at - LAST_DAYS > stage.started_at:
        _post("championships.last_days", participants, due_at=stage.ends_at - LAST_DAYS)


def post_eliminations(participants: QuerySet[Participant]) -> None:
    _post("championships.eliminated", participants.select_related("player"))


def post_end(championship: Championship) -> None:
    drafts = (
        outbox.Draft(
            player=entrant.player,
            kind=NoticeKind.CHAMPIONSHIP,
            writer="championships.end",
            facts={"championship": championship.pk},
        )
        for entrant in championship.entrants.select_related("player")
    )
    outbox.post(*drafts)


def _participant(facts: dict[str, Any]) -> Participant:
    return Participant.objects.select_related("group__stage__championship").get(
        pk=facts["participant"]
    )


def _message(championship: Championship, subject: str, lines: list[str], **more: Any) -> Message:
    path, button = championship.get_absolute_url(), _("Open the championship")
    return Message(subject % {"name": championship}, lines, path, button, **more)


@writer("championships.stage")
def word_stage(player: Player, facts: dict[str, Any]) -> Message | None:
    participant = _participant(facts)
    stage, championship = participant.group.stage, participant.group.stage.championship
    if stage.closed_at or participant.is_out:
        return None
    if stage.number == 1:
        subject = _("%(name)s has begun")
    elif stage.is_final:
        subject = _("%(name)s: you are in the final")
    else:
        subject = _("%(name)s: you go on to the next stage")
    others = participant.group.participants.exclude(pk=participant.pk).select_related("player")
    names = ", ".join(str(other) for other in others.order_by("lot") if not other.is_out)
    first_turn = duration(CHAMPIONSHIP_FIRST_TURN * limit_for(championship.pace))
    lines = [
        _("The cards are dealt. You play: %(names)s.") % {"names": names or "—"},
        _("Time for your first turn in each: %(time)s.") % {"time": first_turn},
        _("The stage ends on %(time)s.") % {"time": date_and_time(stage.date())},
    ]
    return _message(championship, subject, lines)


@writer("championships.last_days")
def word_last_days(player: Player, facts: dict[str, Any]) -> Message | Later | None:
    participant = _participant(facts)
    stage, lot = participant.group.stage, participant.lot
    theirs = participant.group.pairings.filter(Q(host_lot=lot) | Q(guest_lot=lot))
    count, date = theirs.filter(ground="").count(), stage.date()
    if not count or date <= timezone.now():
        return None
    if date - LAST_DAYS > timezone.now():
        return Later(date - LAST_DAYS)
    lines = [
        _("The stage ends on %(time)s.") % {"time": date_and_time(date)},
        ngettext(
            "You have %(count)d match still running in it.",
            "You have %(count)d matches still running in it.",
            count,
        )
        % {"count": count},
        _("A match that has not ended by then counts as it stands."),
        _("You can still play it out afterwards."),
    ]
    subject = _("%(name)s: the last three days of the stage")
    return _message(stage.championship, subject, lines, stress=lines[0], expires_at=date)


def _place_line(participant: Participant) -> str:
    order = [one for one, _standing in participant.group.standings()]
    place = {"place": order.index(participant) + 1, "players": len(order)}
    if participant.group.stage.is_final:
        return _("Your place in the final: %(place)d of %(players)d.") % place
    return _("Your place in the group: %(place)d of %(players)d.") % place


@writer("championships.eliminated")
def word_elimination(player: Player, facts: dict[str, Any]) -> Message:
    participant = _participant(facts)
    lines = [_place_line(participant), _("Only the group’s winner goes on. Thank you for playing!")]
    subject = _("%(name)s: your group has finished")
    return _message(participant.group.stage.championship, subject, lines)


@writer("championships.end")
def word_end(player: Player, facts: dict[str, Any]) -> Message:
    championship = Championship.objects.get(pk=facts["championship"])
    champion = championship.champion
    if championship.status == ChampionshipStatus.CALLED_OFF:
        return _message(championship, _("%(name)s is called off"), [why_called_off(championship)])
    if champion and champion.player == player:
        lines = [_("Congratulations! The title now stands on your profile.")]
        return _message(championship, _("%(name)s: you are the champion"), lines)
    if champion:
        lines = [_("The champion is %(name)s.") % {"name": champion}]
    else:
        lines = [_("Nobody was left to take the title.")]
    played = Participant.objects.filter(group__stage__championship=championship, player=player)
    if last := played.order_by("group__stage__number").last():
        lines.append(_place_line(last))
    return _message(championship, _("%(name)s is over"), lines)


def why_called_off(championship: Championship) -> str:
    starts_at, ended_at = championship.starts_at, championship.ended_at
    if starts_at and ended_at and starts_at <= ended_at:
        return _("Fewer than three players could take part.")
    return _("An admin called it off before the start.")
