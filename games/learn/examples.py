"""The pictured showdowns and the worked score. They are dealt, played and scored by the rules."""

from dataclasses import dataclass

from games.rules.cards import DECK, parse_card
from games.rules.entries import Action, Deal, Move
from games.rules.position import Position, apply, start
from games.rules.variants import Rules, Variant

USUAL_BIG_GIN_BONUS = 31


@dataclass(frozen=True)
class Example:
    """A hand in which both pass, and the non-dealer draws and knocks at once."""

    knocker: str
    defender: str
    drawn: str = "Kc"
    keeps_drawn: bool = False

    def play(self, position: Position) -> Position:
        dealer = 1 if position.next_dealer is None else position.next_dealer
        seat = 1 - dealer
        top = [*map(parse_card, f"{self.knocker} {self.defender} Qc {self.drawn}".split())]
        for entry in (
            Deal(dealer, (*top, *(card for card in DECK if card not in top))),
            Move(Action.PASS, seat),
            Move(Action.PASS, dealer),
            Move(Action.DRAW_STOCK, seat),
            Move(Action.KNOCK, seat, None if self.keeps_drawn else top[-1]),
        ):
            position = apply(position, entry)
        return position


def played(rules: Rules, *examples: Example) -> Position:
    """Seat 0, the reader's, knocks in the first hand, and then the two take turns."""
    position = start(rules)
    for example in examples:
        position = example.play(position)
    return position


# From one picture to the next only a card or so changes, so that the reader sees what it does.
_NINE_MELDED = "3h 4h 5h 9s 9c 9d Js Qs Ks"
_DEFENDER = "2s 2d 2c Td Jd Qd 6h 7c 4s Ad"
KNOCK = Example(f"{_NINE_MELDED} 8c", _DEFENDER)
UNDERCUT = Example(KNOCK.knocker, _DEFENDER.replace("7c", "7h"))
EARLY_KNOCK = Example(KNOCK.knocker, "2s 2d 2c Kd Qh Tc 8d 7c 4s Ad")
GIN = Example(f"{_NINE_MELDED} Ts", _DEFENDER)
BIG_GIN = Example(GIN.knocker, _DEFENDER, drawn="2h", keeps_drawn=True)

SHOWDOWNS = {
    "knock": played(Rules(), KNOCK),
    "undercut": played(Rules(), UNDERCUT),
    "early_knock": played(Rules(), EARLY_KNOCK),
    "gin": played(Rules(), GIN),
    "big_gin": played(Rules(big_gin_bonus=USUAL_BIG_GIN_BONUS), BIG_GIN),
}
MATCHES = {
    variant.value: played(Rules(variant=variant), GIN, KNOCK, UNDERCUT, UNDERCUT, EARLY_KNOCK)
    for variant in (Variant.CLASSIC, Variant.HOLLYWOOD)
}
