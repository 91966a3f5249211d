"""How much better than average a seat's own cards were, in expected points."""

from dataclasses import replace

from games.bots.calibration import AVERAGE_DEAL
from games.bots.forecast import Forecaster
from games.bots.stakes import expected_points
from games.bots.weights import NETWORKS
from games.rules.cards import Card, Cards, cards_in
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.score import blank_sheet
from games.rules.variants import Rules
from games.rules.view import SeatView


def worth_of_deal(view: SeatView) -> float:
    """Taken at the start of a classic match, so that one average serves every hand."""
    plain = replace(view, rules=Rules(), sheet=blank_sheet(Rules()))
    features = Forecaster(plain, NETWORKS, view.held).waiting(view.held, draws_next=False)
    return expected_points(NETWORKS.playing_on(features))


def luck_of_deal(view: SeatView) -> float:
    """`view` is the one just after the deal."""
    return (worth_of_deal(view) - AVERAGE_DEAL) * view.rules.multiplier(view.first_upcard)


def luck_of_draw(view: SeatView, drawn: Card) -> float:
    """That card against all that the stock might have given. `view` is the one before the draw."""
    forecaster = Forecaster(view, NETWORKS, view.held | view.unseen)
    unchanged = _worth_of_ten(forecaster, view.held)

    def worth_with(card: Card) -> float:
        eleven = view.held | 1 << card
        kept = eleven ^ 1 << best_discard(eleven)
        return unchanged if kept == view.held else max(_worth_of_ten(forecaster, kept), unchanged)

    worths = {card: worth_with(card) for card in cards_in(view.unseen)}
    average = sum(forecaster.reading.drawn[card] * worth for card, worth in worths.items())
    return (worths[drawn] - average) * view.rules.multiplier(view.first_upcard)


def _worth_of_ten(forecaster: Forecaster, kept: Cards) -> float:
    forecasts = [NETWORKS.playing_on(forecaster.waiting(kept, draws_next=False))]
    if (deadwood := least_deadwood(kept)) <= forecaster.view.knock_limit:
        forecasts.append(NETWORKS.knocking(forecaster.knocking(kept, deadwood)))
    return max(map(expected_points, forecasts))
