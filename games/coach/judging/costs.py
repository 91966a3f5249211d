"""What a play costs against the expert's, as the networks forecast it."""

from typing import NamedTuple

from games.bots.expert import Deliberation, Option, Sequel, is_worth_a_look
from games.bots.regular import has_big_gin
from games.bots.stakes import expected_points
from games.rules.cards import total_value
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Action, Move
from games.rules.melds import unmelded
from games.rules.showdown import GIN_BONUS

# The networks have hardly met a player who holds gin and plays on. Played out, that loses about
# this many points over the number of cards in the stock: 8 early in a hand, and 25 late.
GIN_DELAYED = 200


class Play(NamedTuple):
    move: Move
    option: Option
    deadwood: int  # once the turn has ended as the expert would end it
    points: float  # expected, for this hand

    @property
    def is_big_gin(self) -> bool:
        return self.move.action is Action.KNOCK and self.move.card is None


class Comparison:
    """The play that was made, which may be any legal one, beside the expert's."""

    def __init__(self, thought: Deliberation, move: Move) -> None:
        self.view, self.thought = thought.view, thought
        self.played, self.better = self._weigh(move), self._weigh(self._experts_move())

    @property
    def cost(self) -> float:
        """Where the score makes the expert settle for fewer points, a bolder play costs nothing."""
        return max(self.better.points - self.played.points, 0.0)

    def points_of(self, option: Option, bonus: float = 0) -> float:
        multiplier = self.view.rules.multiplier(self.view.first_upcard)
        return (expected_points(option.forecast) + bonus) * multiplier

    def _experts_move(self) -> Move:
        view, thought = self.view, self.thought
        if thought.drawing:
            return (thought.options[0] if is_worth_a_look(view) else thought.leave_upcard()).move
        return Move(Action.KNOCK, view.seat) if has_big_gin(view) else thought.options[0].move

    def _weigh(self, move: Move) -> Play:
        view, thought = self.view, self.thought
        if move.action is Action.KNOCK:
            return self._weigh_knock(move)
        if move.card is not None:
            option = thought.discard(move.card, thought.reading.wanted[move.card])
        elif move.action is Action.DRAW_UPCARD:
            option = next(o for o in thought.options if o.kept != view.held)
        else:
            option = thought.leave_upcard()
        deadwood, points = least_deadwood(option.kept), self.points_of(option)
        if move.card is not None and not deadwood and option.sequel is Sequel.PLAY_ON:
            gin = thought.knock(move.card, 0)
            points = max(self.points_of(gin, -GIN_DELAYED / view.stock), 0.0)
        return Play(move, option, deadwood, points)

    def _weigh_knock(self, move: Move) -> Play:
        view, card, melds = self.view, move.card, move.melds
        kept = view.held if card is None else view.held ^ 1 << card
        deadwood = least_deadwood(kept) if melds is None else total_value(unmelded(kept, melds))
        bonus = view.rules.big_gin_bonus - GIN_BONUS if card is None else 0
        if card is None or not deadwood:  # nothing is laid off on gin, so all gins are alike
            card = best_discard(view.held, view.locked)
        option = self.thought.knock(card, deadwood)
        return Play(move, option, deadwood, self.points_of(option, bonus))
