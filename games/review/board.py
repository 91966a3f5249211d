"""What the replay page shows at each step."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext as _

from games.models import Match
from games.play.hints import put_in_words
from games.review.steps import Step
from games.rules.cards import Card, cards_in, rank_of
from games.rules.entries import Action, Seat
from games.rules.showdown import Spread
from games.wording.labels import card_label, seat_name

PILE_SHOWN = 4


@dataclass(frozen=True)
class Holding:
    """One seat's cards, from step `first` to step `last`, so that the page draws them once."""

    first: int
    last: int
    spread: Spread
    drawn: Card | None

    def groups(self) -> list[tuple[str, str, list[Card]]]:
        groups = [("meld", _("Meld"), meld) for meld in self.spread.melds]
        groups += [("laid-off", _("Laid off"), self.spread.laid_off)]
        groups += [("loose", _("Deadwood"), self.spread.loose)]
        return [(kind, name, sorted(cards_in(m), key=rank_of)) for kind, name, m in groups if m]


def holdings(steps: list[Step], seat: Seat) -> list[Holding]:
    held = (
        (place, (step.spreads[seat], step.hand.drawn if step.hand.turn == seat else None))
        for place, step in enumerate(steps)
    )
    runs = [(cards, [place for place, _same in run]) for cards, run in groupby(held, itemgetter(1))]
    return [Holding(places[0], places[-1], *cards) for cards, places in runs]


@dataclass(frozen=True)
class Scene:
    place: int
    sentence: str
    advice: str
    stock: int
    pile: tuple[Card, ...]
    knock_card: Card | None


def scenes(match: Match, steps: list[Step]) -> list[Scene]:
    names = [seat_name(match, seat) for seat in (0, 1)]
    return [
        Scene(
            place,
            _tell(step, names[step.seat]),
            put_in_words(step.advice) if step.advice else "",
            len(step.hand.stock),
            step.hand.pile[-PILE_SHOWN:],
            step.hand.knock_card,
        )
        for place, step in enumerate(steps)
    ]


def _tell(step: Step, name: str) -> str:
    if step.action is Action.KNOCK and step.card is None:
        return _("%(name)s shows all eleven cards.") % {"name": name}
    sentence = {
        Action.DEAL: _("%(name)s deals, and turns up %(card)s."),
        Action.PASS: _("%(name)s passes on %(card)s."),
        Action.DRAW_STOCK: _("%(name)s draws %(card)s from the stock."),
        Action.DRAW_UPCARD: _("%(name)s takes %(card)s from the pile."),
        Action.DISCARD: _("%(name)s discards %(card)s."),
        Action.KNOCK: _("%(name)s knocks, discarding %(card)s."),
        Action.RESIGN: _("%(name)s resigns."),
        Action.TIMEOUT: _("%(name)s runs out of time."),
    }[step.action] % {"name": name, "card": "" if step.card is None else card_label(step.card)}
    return f"{sentence} {_('The clock made this play.')}" if step.by_clock else sentence
