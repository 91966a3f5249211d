"""Which notices a match posts, and what they say when sent."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.clock.absences import back_at
from games.clock.deadlines import Timekeeper, miss_aborts, miss_loses
from games.clock.extensions import will_be_waited_for
from games.clock.reminders import repeat_time
from games.log import history
from games.models import Match
from games.rules.entries import Seat
from games.rules.hand import Phase
from games.terms import Pace
from games.wording import narration
from games.wording.labels import seat_name
from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.messages import Later, Message, Writer, badge_requested, writer
from ginclub.notices.models import NoticeKind
from ginclub.text.times import date_and_time

PROMPT = timedelta(minutes=1)  # a club player who answers so soon finds the player still there
UNTIL_SETTLED = timedelta(seconds=2)
BACK_IS_NEWS_FOR = timedelta(days=2)


@receiver(badge_requested)
def count_turns(player: Player, **kwargs: Any) -> int:
    return Match.objects.waiting_for(player).count()


def club_player_is_late(match: Match, now: datetime) -> bool:
    return match.club_player_due_at is not None and now - match.club_player_due_at > PROMPT


def post_for_new_turn(match: Match, keeper: Timekeeper, *, club_player_was_late: bool) -> None:
    """Drop what was waiting about the last turn, and tell whoever is next."""
    if match.closes_at or (match.pace == Pace.LIVE and match.is_running):
        return
    outbox.cancel(match.place)
    if not match.is_running:
        # Against a club player, only the clock ends a match with the player elsewhere.
        if not match.club_player or club_player_was_late or match.position.ended_by == "time":
            outbox.post(*(_result(match, player) for player in (match.host, match.guest) if player))
    elif player := match.player_at(match.turn):
        remind_at = keeper.reminder_time(match)
        drafts = [replace(_draft(match, player, NoticeKind.REMINDER, "reminder"), due_at=remind_at)]
        missed = match.position.attendance[match.seat_of(player)].missed_last
        if not match.club_player or club_player_was_late or missed:
            turn = _draft(match, player, NoticeKind.TURN, "turn")
            drafts.append(replace(turn, place=match.place, in_digest=True, digest_by=remind_at))
        outbox.post(*drafts)


def post_for_miss(match: Match, seat: Seat) -> None:
    player = match.player_at(seat)
    # Against a club player the next turn follows at once, and its notice tells of the miss.
    if player and match.pace == Pace.DAILY and not match.club_player:
        facts = {"match": match.pk, "missed": match.position.attendance[seat].turns_missed}
        miss = _draft(match, player, NoticeKind.RESULT, "miss")
        outbox.post(replace(miss, facts=facts, topic="", in_digest=True))


def _result(match: Match, player: Player) -> outbox.Draft:
    """To whoever let a daily match run out of time, its result is one more miss."""
    position, seat = match.position, match.seat_of(player)
    missed = position.ended_by == "time" and position.attendance[seat].missed_last
    result = _draft(match, player, NoticeKind.RESULT, "result")
    return replace(result, in_digest=missed and match.winner != seat and match.pace == Pace.DAILY)


def _draft(match: Match, player: Player, kind: NoticeKind, name: str) -> outbox.Draft:
    return outbox.Draft(
        player=player,
        kind=kind,
        writer=f"games.{name}",
        facts={"match": match.pk, "turn": match.turn_version},
        topic=match.place,
    )


def _match(player: Player, facts: dict[str, Any]) -> Match | None:
    """None once the player has left the club."""
    return Match.objects.of(player).with_players().filter(pk=facts["match"]).first()


def _news(match: Match, seat: Seat) -> list[str]:
    """The hands that have ended, in order, and then those still open."""
    position, news = match.position, history.news(match, seat)
    told = {}
    for number, line in zip(position.sheet.numbers, position.sheet.lines, strict=True):
        if number in news:
            missed = any(event.by_clock for event in news[number])
            plays = narration.tell(match, seat, news[number]) if missed else ()
            told[number] = [*plays, narration.tell_hand(match, seat, line)]
    for hand in position.open_hands:
        told[hand.number] = list(narration.tell(match, seat, news[hand.number]))
    if position.rules.hands_at_once == 1:
        return [sentence for sentences in told.values() for sentence in sentences]
    return [
        _("Hand %(number)d. %(news)s") % {"number": number, "news": " ".join(sentences)}
        for number, sentences in told.items()
        if sentences
    ]


def _why_this_match(match: Match, seat: Seat) -> list[str]:
    if not match.paired or match.position.attendance[seat].has_played:
        return []
    return [_("You asked the club to keep you playing, so it has dealt you this match.")]


def _hands_waiting(match: Match, seat: Seat) -> list[str]:
    if match.position.rules.hands_at_once == 1:
        return []
    count = sum(hand.turn == seat for hand in match.position.open_hands)
    return [
        ngettext("%(n)d hand waits for you.", "%(n)d hands wait for you.", count) % {"n": count}
    ]


def _due(match: Match, seat: Seat, deadline: datetime) -> str:
    has_drawn = match.view(seat).phase is Phase.DISCARD
    sentence = _("Discard by %(time)s.") if has_drawn else _("Move by %(time)s.")
    return sentence % {"time": date_and_time(deadline)}


def _score(match: Match, seat: Seat) -> str:
    view = match.view(seat)
    if view.rules.target == 1 and len(view.sheet.games) == 1:
        return _("One hand decides this match.")
    return _("You have %(mine)s and %(name)s has %(theirs)s, in a match to %(target)d.") % {
        "mine": " / ".join(str(game.points[seat]) for game in view.sheet.games),
        "theirs": " / ".join(str(game.points[1 - seat]) for game in view.sheet.games),
        "name": seat_name(match, 1 - seat),
        "target": view.rules.target,
    }


def cost_of_a_miss(match: Match, seat: Seat) -> str:
    if match.closes_at:
        return _("If the day ends first, this match has no result.")
    if will_be_waited_for(match):
        return _("If you miss this turn, %(name)s will wait for you a while longer.") % {
            "name": seat_name(match, 1 - seat)
        }
    if miss_aborts(match, seat):
        return _(
            "If you miss this turn, the match is called off, and your profile counts the miss."
        )
    if miss_loses(match):
        return _("If you miss this turn, you lose the match.")
    return _("If you miss this turn, the clock plays it for you.")


def _what_is_at_stake(match: Match, seat: Seat, keeper: Timekeeper) -> str:
    if keeper.stage_end(match):
        return narration.tell_stage_end(match, seat)
    return cost_of_a_miss(match, seat)


def _while_it_waits(words: Callable[[Match, Seat, Timekeeper], Message]) -> Writer:
    def write(player: Player, facts: dict[str, Any]) -> Message | Later | None:
        match, keeper = _match(player, facts), Timekeeper()
        if match is None or match.turn_version != facts["turn"]:
            return None
        if keeper.deadline(match) <= keeper.now:
            # The clock has yet to say whether the turn is lost, or goes on with more time.
            return Later(keeper.now + UNTIL_SETTLED)
        return words(match, match.seat_of(player), keeper)

    return write


@writer("games.turn")
@_while_it_waits
def word_turn(match: Match, seat: Seat, keeper: Timekeeper) -> Message:
    due = _due(match, seat, keeper.deadline(match))
    is_grave = match.position.on_last_chance or keeper.stage_end(match)
    warning = [_what_is_at_stake(match, seat, keeper)] if is_grave else []
    return Message(
        subject=_("Your turn against %(name)s") % {"name": seat_name(match, 1 - seat)},
        lines=[
            *_why_this_match(match, seat),
            *_news(match, seat),
            *_hands_waiting(match, seat),
            due,
            *warning,
            _score(match, seat),
        ],
        path=match.get_absolute_url(),
        button=_("Go to the table"),
        stress=due,
        expires_at=keeper.deadline(match),
    )


def _reminder(match: Match, seat: Seat, keeper: Timekeeper, due_at: datetime) -> Message:
    due = _due(match, seat, keeper.deadline(match))
    return Message(
        subject=_("Time is running out against %(name)s") % {"name": seat_name(match, 1 - seat)},
        lines=[
            due,
            _what_is_at_stake(match, seat, keeper),
            *_hands_waiting(match, seat),
            *_news(match, seat),
            _score(match, seat),
        ],
        path=match.get_absolute_url(),
        button=_("Go to the table"),
        stress=due,
        due_at=due_at,
        expires_at=keeper.deadline(match),
    )


@writer("games.reminder")
@_while_it_waits
def word_reminder(match: Match, seat: Seat, keeper: Timekeeper) -> Message:
    return _reminder(match, seat, keeper, keeper.reminder_time(match))


@writer("games.reminder_again")
@_while_it_waits
def word_reminder_again(match: Match, seat: Seat, keeper: Timekeeper) -> Message:
    return _reminder(match, seat, keeper, repeat_time(match, keeper))


@writer("games.miss")
def word_miss(player: Player, facts: dict[str, Any]) -> Message | None:
    match = _match(player, facts)
    if match is None:
        return None
    seat = match.seat_of(player)
    attendance = match.position.attendance[seat]
    if not (
        match.is_running and attendance.missed_last and attendance.turns_missed == facts["missed"]
    ):
        return None
    lines = [*_news(match, seat), _("The match goes on, but a second miss in a row loses it.")]
    subject = _("You missed a turn against %(name)s") % {"name": seat_name(match, 1 - seat)}
    return Message(subject, lines, match.get_absolute_url(), _("Go to the table"))


@writer("games.back")
def word_back(player: Player, facts: dict[str, Any]) -> Message | None:
    is_stale = timezone.now() - datetime.fromisoformat(facts["end"]) > BACK_IS_NEWS_FOR
    if is_stale or back_at(player) or not Match.objects.of(player).running().exists():
        return None
    waiting = list(Match.objects.waiting_for(player).with_players())
    keeper = Timekeeper(waiting)
    lines = [
        _("Your clock runs again.")
        if waiting
        else _("Your clock runs again. No turn waits for you yet.")
    ]
    for match in sorted(waiting, key=keeper.deadline):
        seat = match.seat_of(player)
        lines.append(f"{seat_name(match, 1 - seat)} · {_due(match, seat, keeper.deadline(match))}")
    return Message(_("Your time away is over"), lines, "/", _("See your matches"))


@writer("games.result")
def word_result(player: Player, facts: dict[str, Any]) -> Message | None:
    match = _match(player, facts)
    # A ban's own notice says, once, that it resigned their matches.
    if match is None or player.is_banned:
        return None
    seat = match.seat_of(player)
    lines = [*_news(match, seat), narration.tell_ending(match, seat)]
    subject = narration.tell_verdict(match, seat)
    if match.winner != 1 - seat:
        subject += f" · {seat_name(match, 1 - seat)}"
    return Message(subject, lines, match.get_absolute_url(), _("See the score sheet"))
