"""Telling one seat, in sentences, what has happened. The table and the notices share them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from games.log.history import Event, own_plays
from games.models import ExtensionReason, Match, Status
from games.rules.cards import Card
from games.rules.entries import Action, Seat
from games.rules.position import Ending
from games.rules.score import Line, Sheet
from games.rules.showdown import Result
from games.wording.labels import card_label, seat_name

LONGEST_BRIEF_NAME = 14

_PASS, _STOCK, _UPCARD, _DISCARD = _PLAYS = (
    Action.PASS,
    Action.DRAW_STOCK,
    Action.DRAW_UPCARD,
    Action.DISCARD,
)
_OPPONENT: dict[tuple[Action, ...], Any] = {
    (_PASS,): gettext_lazy("%(name)s passed on %(card)s."),
    (_STOCK,): gettext_lazy("%(name)s drew from the stock."),
    (_UPCARD,): gettext_lazy("%(name)s took %(card)s."),
    (_DISCARD,): gettext_lazy("%(name)s discarded %(card)s."),
    (_STOCK, _DISCARD): gettext_lazy("%(name)s drew from the stock and discarded %(card)s."),
    (_UPCARD, _DISCARD): gettext_lazy("%(name)s took %(taken)s and discarded %(card)s."),
}
_CLOCK_FOR_READER: dict[tuple[Action, ...], Any] = {
    (_PASS,): gettext_lazy("Your time ran out, and the clock passed on %(card)s."),
    (_DISCARD,): gettext_lazy("Your time ran out, and the clock discarded %(card)s."),
    (_STOCK, _DISCARD): gettext_lazy(
        "Your time ran out, and the clock drew from the stock and discarded %(card)s."
    ),
}
_CLOCK_FOR_OPPONENT: dict[tuple[Action, ...], Any] = {
    (_PASS,): gettext_lazy("%(name)s ran out of time, and the clock passed on %(card)s."),
    (_DISCARD,): gettext_lazy("%(name)s ran out of time, and the clock discarded %(card)s."),
    (_STOCK, _DISCARD): gettext_lazy(
        "%(name)s ran out of time, and the clock drew from the stock and discarded %(card)s."
    ),
}
_WON = {
    Result.KNOCK: ngettext_lazy(
        "Knock: you score %(n)d point.", "Knock: you score %(n)d points.", "n"
    ),
    Result.GIN: ngettext_lazy("Gin: you score %(n)d point.", "Gin: you score %(n)d points.", "n"),
    Result.BIG_GIN: ngettext_lazy(
        "Big gin: you score %(n)d point.", "Big gin: you score %(n)d points.", "n"
    ),
    Result.UNDERCUT: ngettext_lazy(
        "Undercut: you score %(n)d point.", "Undercut: you score %(n)d points.", "n"
    ),
}
_LOST = {
    Result.KNOCK: ngettext_lazy(
        "Knock: %(name)s scores %(n)d point.", "Knock: %(name)s scores %(n)d points.", "n"
    ),
    Result.GIN: ngettext_lazy(
        "Gin: %(name)s scores %(n)d point.", "Gin: %(name)s scores %(n)d points.", "n"
    ),
    Result.BIG_GIN: ngettext_lazy(
        "Big gin: %(name)s scores %(n)d point.", "Big gin: %(name)s scores %(n)d points.", "n"
    ),
    Result.UNDERCUT: ngettext_lazy(
        "Undercut: %(name)s scores %(n)d point.", "Undercut: %(name)s scores %(n)d points.", "n"
    ),
}


def name_in_a_sentence(match: Match, seat: Seat) -> str:
    """A sentence calls someone who has left the opponent: "A former member" is only a label."""
    has_left = not (match.player_at(seat) or match.is_club_player(seat))
    return _("Your opponent") if has_left else seat_name(match, seat)


def brief_name(match: Match, seat: Seat) -> str:
    """For the table, which has little room and shows the whole name above."""
    name = name_in_a_sentence(match, seat)
    return name if len(name) <= LONGEST_BRIEF_NAME else _("Your opponent")


def tell(
    match: Match,
    seat: Seat,
    events: list[Event],
    name_card: Callable[[Card], str] = card_label,
    name_seat: Callable[[Match, Seat], str] = name_in_a_sentence,
) -> Iterator[str]:
    """A sentence for each turn in these events of one hand, leaving out the reader's own plays."""
    plays = [e for e in events if e.action in _PLAYS and (e.seat != seat or e.by_clock)]
    if not plays and events and events[0].action is Action.DEAL and events[0].card is not None:
        yield _("A new hand is dealt, with %(card)s face up.") % {"card": name_card(events[0].card)}
    for turn in _turns(plays):
        first, last = turn[0], turn[-1]
        by_clock = _CLOCK_FOR_READER if last.seat == seat else _CLOCK_FOR_OPPONENT
        sentence = (by_clock if last.by_clock else _OPPONENT)[tuple(e.action for e in turn)]
        taken, card = ("" if e.card is None else name_card(e.card) for e in (first, last))
        yield sentence % {"name": name_seat(match, last.seat), "taken": taken, "card": card}


def _turns(plays: list[Event]) -> list[list[Event]]:
    """A discard joins its draw, unless the player drew and the clock discarded."""
    turns: list[list[Event]] = []
    for play in plays:
        last = turns[-1][-1] if turns else None
        follows_a_draw = last and last.action in (_STOCK, _UPCARD) and play.action is _DISCARD
        if last and follows_a_draw and (last.seat, last.by_clock) == (play.seat, play.by_clock):
            turns[-1].append(play)
        else:
            turns.append([play])
    return turns


def tell_extensions(match: Match, seat: Seat, reasons: Iterable[str]) -> list[str]:
    """Why this turn's deadline has moved, each reason once."""
    mine = match.turn == seat
    sentences = {
        ExtensionReason.OUTAGE: _("The club was down, and that time is given back."),
        ExtensionReason.GIFT: _tell_gifts(match.gifts, mine=mine),
        ExtensionReason.AWAY: _("Your days away are added.") if mine else _("Days away are added."),
        ExtensionReason.RECONNECT: _("The table was closed, so the clock waits a minute."),
    }
    facts = {"name": brief_name(match, 1 - seat), "gifts": match.gifts}
    return [sentences[ExtensionReason(reason)] % facts for reason in dict.fromkeys(reasons)]


def _tell_gifts(gifts: int, *, mine: bool) -> str:
    if gifts <= 1:
        return _("%(name)s gave you more time.") if mine else _("You gave more time.")
    if mine:
        return _("%(name)s gave you more time (×%(gifts)d).")
    return _("You gave more time (×%(gifts)d).")


def tell_stage_end(match: Match, seat: Seat) -> str:
    """Why the deadline comes before the turn's own time is up."""
    has_played = match.position.attendance[seat].turns_made
    if match.turn != seat or has_played or own_plays(seat).filter(match=match).exists():
        return _("The stage ends then, and the match counts as it stands.")
    return _("The stage ends then. Make a play first, or you lose this match in the championship.")


def tell_hand(match: Match, seat: Seat, line: Line) -> str:
    if line.winner is None:
        return _("The hand was void: nobody scores.")
    sentence = (_WON if line.winner == seat else _LOST)[line.result]
    return sentence % {"name": name_in_a_sentence(match, line.winner), "n": line.points}


def score_text(sheet: Sheet, seat: Seat) -> str:
    """The reader's points first, for each game."""
    return ", ".join(f"{game.points[seat]}:{game.points[1 - seat]}" for game in sheet.games)


def tell_verdict(match: Match, seat: Seat) -> str:
    if match.status == Status.ABORTED:
        return _("The match was called off")
    if match.winner == seat:
        return _("You won the match")
    return _("%(name)s won the match") % {"name": name_in_a_sentence(match, 1 - seat)}


def tell_ending(match: Match, seat: Seat) -> str:
    position, won = match.position, match.winner == seat
    if match.status == Status.ABORTED:
        sentence = _why_called_off(match, seat)
    elif position.ended_by is Ending.RESIGNATION:
        sentence = _("%(name)s resigned.") if won else _("You resigned.")
    elif position.ended_by is Ending.TIME:
        sentence = _("%(name)s ran out of time.") if won else _("Your time ran out.")
    else:
        return _tell_final_score(position.sheet, seat)
    return sentence % {"name": name_in_a_sentence(match, 1 - seat)}


def _why_called_off(match: Match, seat: Seat) -> str:
    if match.closes_at:
        return _("The day ended before the match did, so it has no result.")
    if match.in_championship:
        return _("Turns were missed on both sides, so nobody wins.")
    attendance = match.position.attendance[seat]
    if attendance.turns_missed and not attendance.has_played:
        return _("Your time ran out before your first play, so nobody wins.")
    return _("%(name)s made no first play in time, so nobody wins.")


def _tell_final_score(sheet: Sheet, seat: Seat) -> str:
    """The points that decided it come first: bonuses dwarf them."""
    totals = [game.totals or game.points for game in sheet.games]
    facts = {
        "points": score_text(sheet, seat),
        "totals": ", ".join(f"{total[seat]}:{total[1 - seat]}" for total in totals),
    }
    if len(sheet.games) == 1:
        return _("The score is %(points)s in points, and %(totals)s with the bonuses.") % facts
    won = sum(game.winner == seat for game in sheet.games)
    sentence = ngettext(
        "You won %(won)d game of three: %(points)s in points, and %(totals)s with the bonuses.",
        "You won %(won)d games of three: %(points)s in points, and %(totals)s with the bonuses.",
        won,
    )
    return sentence % (facts | {"won": won})
