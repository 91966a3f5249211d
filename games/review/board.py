"""What the replay page shows at each step. It draws one scene, and its script draws the others."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach.pages.pictures import groups_of
from games.coach.reports import JudgedPlay
from games.review.steps import Step
from games.rules.cards import Card
from games.rules.entries import Action, Seat
from games.rules.showdown import Spread
from games.wording.labels import card_label

PILE_SHOWN = 4


class Holding(NamedTuple):
    groups: list[tuple[str, list[Card]]]
    deadwood: int


class Scene(NamedTuple):
    """The script takes these in this order."""

    sentence: str
    comment: str
    holdings: tuple[int, int]  # places in the board's, for the far seat and the near one
    drawn: Card | None
    stock: int
    pile: tuple[Card, ...]
    knock_card: Card | None


class Board:
    def __init__(
        self, steps: list[Step], names: list[str], near: Seat, mistakes: list[JudgedPlay]
    ) -> None:
        comments = {play.number: f"{play.grade_label}. {play.reason}" for play in mistakes}
        sentences = _sentences()
        places: dict[Spread, int] = {}

        def place_of(spread: Spread) -> int:
            return places.setdefault(spread, len(places))

        self.scenes = [
            Scene(
                _tell(step, names[step.seat], sentences),
                comments.get(step.number, ""),
                (place_of(step.spreads[1 - near]), place_of(step.spreads[near])),
                step.hand.drawn,
                len(step.hand.stock),
                step.hand.pile[-PILE_SHOWN:],
                step.hand.knock_card,
            )
            for step in steps
        ]
        self.holdings = [Holding(groups_of(spread), spread.deadwood) for spread in places]


def _sentences() -> dict[Action, str]:
    return {
        Action.DEAL: _("%(name)s deals, and turns up %(card)s."),
        Action.PASS: _("%(name)s passes on %(card)s."),
        Action.DRAW_STOCK: _("%(name)s draws %(card)s from the stock."),
        Action.DRAW_UPCARD: _("%(name)s takes %(card)s from the pile."),
        Action.DISCARD: _("%(name)s discards %(card)s."),
        Action.KNOCK: _("%(name)s knocks, discarding %(card)s."),
        Action.RESIGN: _("%(name)s resigns."),
        Action.TIMEOUT: _("%(name)s runs out of time."),
    }


def _tell(step: Step, name: str, sentences: dict[Action, str]) -> str:
    action, card = step.action, step.card
    if action is Action.KNOCK and card is None:
        return _("%(name)s shows all eleven cards.") % {"name": name}
    sentence = sentences[action] % {"name": name, "card": "" if card is None else card_label(card)}
    return f"{sentence} {_('The clock made this play.')}" if step.by_clock else sentence
