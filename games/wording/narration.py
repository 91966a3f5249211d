"""Telling one seat, in sentences, what has happened. The table and the notices share them."""

from collections.abc import Callable, Iterator
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.log.history import Event
from games.models import ExtensionReason, Match, Status
from games.rules.cards import Card
from games.rules.entries import Action, Seat
from games.rules.position import Ending
from games.rules.score import Line, Sheet
from games.wording.labels import card_label, result_label, seat_name

LONGEST_BRIEF_NAME = 14


def brief_name(match: Match, seat: Seat) -> str:
    """For the table, which has little room and shows the whole name above."""
    name = seat_name(match, seat)
    return name if len(name) <= LONGEST_BRIEF_NAME else _("Your opponent")


def tell(
    match: Match,
    seat: Seat,
    events: list[Event],
    name_card: Callable[[Card], str] = card_label,
    name_seat: Callable[[Match, Seat], str] = seat_name,
) -> Iterator[str]:
    """A sentence for each turn in these events, leaving out the reader's own plays."""
    plays = [e for e in events if e.action in _PLAYS and (e.seat != seat or e.by_clock)]
    if not plays and events and events[0].action is Action.DEAL and events[0].card is not None:
        yield _("A new hand is dealt, with %(card)s face up.") % {"card": name_card(events[0].card)}
    for actor, turn in groupby(plays, key=lambda event: event.seat):
        steps = list(turn)
        what = ", ".join(_phrase(step, name_card) for step in steps)
        names = {"name": name_seat(match, actor), "what": what}
        if not steps[-1].by_clock:
            yield _("%(name)s %(what)s.") % names
        elif actor == seat:
            yield _("Your time ran out, and the clock %(what)s.") % names
        elif steps[0].by_clock:
            yield _("%(name)s ran out of time, and the clock %(what)s.") % names
        else:
            yield _("%(name)s %(what)s.") % (names | {"what": _phrase(steps[0], name_card)})
            last = {"what": _phrase(steps[-1], name_card)}
            yield _("%(name)s ran out of time, and the clock %(what)s.") % (names | last)


_PLAYS = (Action.PASS, Action.DRAW_STOCK, Action.DRAW_UPCARD, Action.DISCARD)


def _phrase(event: Event, name_card: Callable[[Card], str]) -> str:
    if event.action is Action.DRAW_STOCK or event.card is None:
        return _("drew from the stock")
    phrases = {
        Action.PASS: _("passed on %(card)s"),
        Action.DRAW_UPCARD: _("took %(card)s"),
        Action.DISCARD: _("discarded %(card)s"),
    }
    return phrases[event.action] % {"card": name_card(event.card)}


def tell_extensions(match: Match, seat: Seat, events: list[Event]) -> list[str]:
    """Why this turn's deadline has moved, each reason once."""
    reasons = [e.reason for e in events if e.reason and e.number >= match.turn_version]
    mine, name = match.turn == seat, {"name": brief_name(match, 1 - seat)}
    sentences = {
        ExtensionReason.OUTAGE: _("The club was down, and that time is given back."),
        ExtensionReason.GIFT: _("%(name)s gave you more time.")
        if mine
        else _("You gave more time."),
        ExtensionReason.AWAY: _("Your days away are added.") if mine else _("Days away are added."),
        ExtensionReason.RECONNECT: _("The table was closed, so the clock waits a minute."),
    }
    if match.gifts > 1:
        sentences[ExtensionReason.GIFT] = (
            f"{sentences[ExtensionReason.GIFT].removesuffix('.')} (×{match.gifts})."
        )
    return [sentences[r] % name for r in map(ExtensionReason, dict.fromkeys(reasons))]


def tell_hand(match: Match, seat: Seat, line: Line) -> str:
    if line.winner is None:
        return _("The hand was void: nobody scores.")
    sentence = (
        ngettext(
            "%(result)s: you score %(n)d point.", "%(result)s: you score %(n)d points.", line.points
        )
        if line.winner == seat
        else ngettext(
            "%(result)s: %(name)s scores %(n)d point.",
            "%(result)s: %(name)s scores %(n)d points.",
            line.points,
        )
    )
    name = seat_name(match, line.winner)
    return sentence % {"result": result_label(line.result), "name": name, "n": line.points}


def score_text(sheet: Sheet, seat: Seat) -> str:
    """The reader's points first, for each game."""
    return ", ".join(f"{game.points[seat]}:{game.points[1 - seat]}" for game in sheet.games)


def tell_verdict(match: Match, seat: Seat) -> str:
    if match.status == Status.ABORTED:
        return _("The match was called off")
    if match.winner == seat:
        return _("You won the match")
    return _("%(name)s won the match") % {"name": seat_name(match, 1 - seat)}


def tell_ending(match: Match, seat: Seat) -> str:
    position, won = match.position, match.winner == seat
    if match.status == Status.ABORTED:
        sentence = (
            _("Your time ran out before your first play, so nobody wins.")
            if position.attendance[seat].turns_missed and not position.attendance[seat].has_played
            else _("%(name)s made no first play in time, so nobody wins.")
        )
    elif position.ended_by is Ending.RESIGNATION:
        sentence = _("%(name)s resigned.") if won else _("You resigned.")
    elif position.ended_by is Ending.TIME:
        sentence = _("%(name)s ran out of time.") if won else _("Your time ran out.")
    else:
        sentence = _("With the bonuses, you have %(mine)s and %(name)s has %(theirs)s.")
    totals = [game.totals or game.points for game in position.sheet.games]
    return sentence % {
        "name": seat_name(match, 1 - seat),
        "mine": " / ".join(str(total[seat]) for total in totals),
        "theirs": " / ".join(str(total[1 - seat]) for total in totals),
    }
