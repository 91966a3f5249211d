"""How near ten cards stand to a knock and to gin, in numbers that a network can weigh."""

from math import exp

from games.bots.network import Features
from games.bots.outs import PARTNERS, VALUES, loose_in, outs_of
from games.bots.reading import Evidence, Reading
from games.rules.cards import Card, Cards, cards_in


class Outlook:
    """Describes the hands that could be kept in one turn. Each number is scaled to about 1."""

    def __init__(self, reading: Reading, knock_limit: int) -> None:
        self.reading = reading
        self.limit = knock_limit
        # A card reaches us from the stock or by the opponent's discard.
        self.reach = reach = [
            sum(ways) for ways in zip(reading.drawn, reading.offered, strict=True)
        ]
        self.by_value = [0.0] * 11
        for card in cards_in(reading.unseen):
            self.by_value[VALUES[card]] += reading.drawn[card]
        self.two_away = {
            card: sum([reach[first] * reach[second] for first, second in PARTNERS[card]])
            for card in reading.wanted
        }

    def of(self, hand: Cards) -> Features:
        loose = loose_in(hand)
        cards = cards_in(loose)
        values = sorted([0, 0, *(VALUES[card] for card in cards)])
        deadwood, wanted = sum(values), self.reading.wanted
        return (
            deadwood / 30,
            min(deadwood, 12) / 6,
            min(deadwood, 4) / 4,
            deadwood <= self.limit,
            values[-1] / 5,
            values[-2] / 5,
            min(deadwood - values[-1], 20) / 10,
            len(cards) / 4,
            *(len(cards) == count for count in (1, 2, 3, 4, 5)),
            sum([self.two_away[card] for card in cards]) * 30,
            sum([wanted[card] for card in cards]) * 2,
            sum([wanted[card] * VALUES[card] for card in cards]) / 3,
            self._reach_of(outs_of(hand ^ loose) & ~hand) * 5,
            *self._next_draw(hand, loose, deadwood, values[-1]),
        )

    def risks(self, hand: Cards, evidence: Evidence) -> Features:
        """What its loose cards would lay off, and how safely they could be thrown later."""
        loose = sorted(cards_in(loose_in(hand)), key=VALUES.__getitem__)
        wanted = [self.reading.wanted[card] for card in loose] or [0.0]
        laid_off = sum([min(evidence.extends_meld[card], 1.0) * VALUES[card] for card in loose])
        return laid_off / 5, wanted[-1] * 4, min(wanted) * 4

    def layoffs(self, hand: Cards) -> Features:
        """How many cards, and points, the opponent may be expected to lay off on this hand."""
        ends, held = cards_in(outs_of(hand ^ loose_in(hand)) & ~hand), self.reading.held
        return sum(held[card] for card in ends), sum(held[card] * VALUES[card] for card in ends) / 5

    def chances(self, card: Card, hand: Cards) -> tuple[int, float]:
        """How many unseen cards would meld this one and, to break a tie, its odds in two draws."""
        loose = loose_in(hand).bit_count()
        after = (loose_in(hand | 1 << out) for out in cards_in(outs_of(hand) & self.reading.unseen))
        # An out does not count if it only robs another meld.
        outs = sum(not left >> card & 1 and left.bit_count() < loose for left in after)
        return outs, self.two_away[card]

    def _reach_of(self, cards: Cards) -> float:
        reach = self.reach
        return sum([reach[card] for card in cards_in(cards & self.reading.unseen)])

    def _next_draw(self, hand: Cards, loose: Cards, deadwood: int, highest: int) -> Features:
        drawn, offered = self.reading.drawn, self.reading.offered
        plain = self.by_value.copy()
        melding = dict.fromkeys(cards_in(loose), 0.0)
        outs = gain = knock = gin = offered_outs = offered_gain = offered_knock = offered_gin = 0.0
        melded = second_outs = gin_in_two = 0.0
        for out in cards_in(outs_of(hand) & self.reading.unseen):
            left = loose_in(hand | 1 << out)
            if left >> out & 1:
                continue
            values = [VALUES[card] for card in cards_in(left)]
            after = sum(values) - max(values, default=0)
            by_stock, by_pile, reach = drawn[out], offered[out], self.reach[out]
            plain[VALUES[out]] -= by_stock
            outs += by_stock
            offered_outs += by_pile
            gain += by_stock * (deadwood - after)
            offered_gain += by_pile * (deadwood - after)
            melded += reach * (len(melding) + 1 - len(values))
            for card in cards_in(loose & ~left):
                melding[card] += reach
            if after <= self.limit:
                knock += by_stock
                offered_knock += by_pile
            if not after:
                gin += by_stock
                offered_gin += by_pile
            elif len(values) == 2:  # nine cards meld, so any extension makes gin
                gin_in_two += reach * self._reach_of(outs_of((hand | 1 << out) ^ left))
            elif len(values) <= 4:  # seven or eight meld, so any new meld does
                gin_in_two += reach * self._reach_of(outs_of(left) & ~(1 << out))
            else:
                second_outs += reach * self._reach_of(outs_of(left) & ~(1 << out))

        # Any other draw can only replace the highest loose card.
        plain_gain = sum([plain[value] * (highest - value) for value in range(1, highest)])
        knock += sum(plain[: max(self.limit - deadwood + highest + 1, 0)])
        strays = [VALUES[card] for card, reach in melding.items() if not reach]
        return (
            outs * 5,
            gain / 3,
            plain_gain / 2,
            1.0 if deadwood <= self.limit else knock**0.5 if knock > 0 else 0.0,
            gin * 10,
            gin**0.5 * 3,
            offered_outs * 5,
            offered_gain / 3,
            offered_knock * 8,
            offered_gin * 10,
            melded,
            second_outs * 10,
            gin_in_two**0.5 * 4,
            len(strays) / 2,
            sum(strays) / 10,
            sum([VALUES[card] * exp(-4 * reach) for card, reach in melding.items()]) / 20,
            sum([exp(-8 * reach) for reach in melding.values()]) / 3,
        )
