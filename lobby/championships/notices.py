"""One notice to a player for each turn of events, however many matches it is about."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.log.append import SEATED_FIRST_TURN
from games.play.moves import limit_for
from games.wording.labels import seat_name
from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.messages import Later, Message, writer
from ginclub.notices.models import NoticeKind
from ginclub.text.times import date_and_time, duration
from lobby.championships.actions.results import is_stalling_in
from lobby.championships.models import Championship, ChampionshipStatus, Participant, Stage
from lobby.invitations.labels import terms_line

LAST_DAYS = timedelta(days=3)
STALLING_CHECKS = 28  # in a stage: by default, one a day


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
    # Not sooner: the first turn alone says little.
    a_quarter_in = stage.started_at + (stage.ends_at - stage.started_at) / 4
    _post("championships.stalling", participants, due_at=a_quarter_in)
    if stage.ends_at - LAST_DAYS > stage.started_at:
        _post("championships.last_days", participants, due_at=stage.ends_at - LAST_DAYS)


def post_eliminations(participants: QuerySet[Participant]) -> None:
    _post("championships.eliminated", participants.select_related("player"))


def post_change(championship: Championship) -> None:
    """It gives the terms as they are when it goes, so one that still waits would only repeat it."""
    topic = f"championship-terms:{championship.pk}"
    outbox.cancel(topic)
    _post_to_entrants("championships.change", championship, topic)


def post_end(championship: Championship) -> None:
    _post_to_entrants("championships.end", championship)


def _post_to_entrants(name: str, championship: Championship, topic: str = "") -> None:
    drafts = (
        outbox.Draft(
            player=entrant.player,
            kind=NoticeKind.CHAMPIONSHIP,
            writer=name,
            topic=topic,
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


@writer("championships.change")
def word_change(player: Player, facts: dict[str, Any]) -> Message | None:
    entered = Championship.objects.filter(entrants__player=player, status=ChampionshipStatus.OPEN)
    if (championship := entered.filter(pk=facts["championship"]).first()) is None:
        return None
    start = _("It starts when the organiser says so.")
    if championship.starts_at:
        start = _("It starts on %(time)s.") % {"time": date_and_time(championship.starts_at)}
    shape = {"length": duration(championship.stage_length), "size": championship.group_size}
    lines = [
        start,
        _("A stage has %(length)s, and a group at most %(size)d players.") % shape,
        terms_line(championship.terms),
        _("You are still entered. Until the start, withdrawing costs nothing."),
    ]
    return _message(championship, _("%(name)s: the date or the terms have changed"), lines)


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
    lines = [
        _("The cards are dealt. You play: %(names)s.") % {"names": names or "—"},
        first_turn_line(championship),
        _("The stage ends on %(time)s.") % {"time": date_and_time(stage.date())},
    ]
    return _message(championship, subject, lines)


def first_turn_line(championship: Championship) -> str:
    time = timedelta(seconds=SEATED_FIRST_TURN * limit_for(championship.pace))
    if championship.stage_length >= 2 * time:  # both players can have it in full
        sentence = _("Time for your first turn in each: %(time)s.")
    elif championship.stage_length > time:
        sentence = _(
            "Time for your first turn in each: %(time)s, or until the stage ends if sooner."
        )
    else:
        sentence = _("Make a play in each before the stage ends, or you lose it.")
    return sentence % {"time": duration(time)}


def stalling_warning(participant: Participant) -> str:
    """Empty unless the rule on stalling would take a lead from them, were the date now."""
    names = []
    for pairing in participant.counting().select_related("match__host", "match__guest"):
        seat = pairing.lots.index(participant.lot)
        if pairing.match and is_stalling_in(pairing.match, seat):
            names.append(seat_name(pairing.match, 1 - seat))
    warning = _(
        "You have used over twice your opponent’s time, and over half of your own, against: "
        "%(names)s. If that is still so when the stage ends, a lead there gives you only ½, "
        "and no difference. Move sooner, or finish the match."
    )
    return warning % {"names": ", ".join(names)} if names else ""


@writer("championships.stalling")
def word_stalling(player: Player, facts: dict[str, Any]) -> Message | Later | None:
    """Waits until there is something to warn of."""
    participant = _participant(facts)
    stage, now = participant.group.stage, timezone.now()
    if not participant.counting().exists() or (date := stage.date()) <= now:
        return None
    if not (warning := stalling_warning(participant)):
        return Later(now + stage.championship.stage_length / STALLING_CHECKS)
    lines = [warning, _("The stage ends on %(time)s.") % {"time": date_and_time(date)}]
    subject = _("%(name)s: slow play may cost you a win")
    return _message(stage.championship, subject, lines, expires_at=date)


@writer("championships.last_days")
def word_last_days(player: Player, facts: dict[str, Any]) -> Message | Later | None:
    participant = _participant(facts)
    stage = participant.group.stage
    count, date = participant.counting().count(), stage.date()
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
        *filter(None, [stalling_warning(participant)]),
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
    if participant.group.has_a_winner():
        why = _("Only the group’s winner goes on. Thank you for playing!")
        lines = [_place_line(participant), why]
    else:
        lines = [_("Nobody who was still in this group played, so nobody goes on.")]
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
        lines = [_("There is no champion: nobody who was still in it played in its last stage.")]
    played = Participant.objects.filter(group__stage__championship=championship, player=player)
    last = played.order_by("group__stage__number").last()
    if last and last.group.has_a_winner():  # else the places are by lot
        lines.append(_place_line(last))
    return _message(championship, _("%(name)s is over"), lines)


def why_called_off(championship: Championship) -> str:
    starts_at, ended_at = championship.starts_at, championship.ended_at
    if starts_at and ended_at and starts_at <= ended_at:
        return _("Fewer than three players could take part.")
    return _("The organiser called it off before the start.")
