"""OpenSkill, fitted to gin. `python -m tests.benchmarks.ratings --fit` gives the figures."""

from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull

START = 1500.0
LUCK = 205.0  # makes the scale Elo's: 100 points ahead wins 63%, and 200 points 75%
SPREAD = 140.0  # how far a newcomer may be from the start
DRIFT = 7.0  # how far a player's strength may move between two matches
SURE = 95.0  # a rating is provisional while its uncertainty is above this
RATING_BAND = 100  # in choosing a partner, the points of difference that count as one step


class Skill(NamedTuple):
    mean: float = START
    uncertainty: float = SPREAD

    @property
    def value(self) -> int:
        return round(self.mean)

    @property
    def provisional(self) -> bool:
        return self.uncertainty > SURE


class System:
    def __init__(self, drift: float = DRIFT) -> None:
        # The default gamma slows the fall of uncertainty, for games of many sides. Two need none.
        self._model = ThurstoneMostellerFull(beta=LUCK, tau=drift, gamma=lambda *_: 1.0)

    def after_match(self, winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
        rating = self._model.rating
        [won], [lost] = self._model.rate([[rating(*winner)], [rating(*loser)]])
        return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)

    def chance(self, player: Skill, opponent: Skill) -> float:
        rating = self._model.rating
        return self._model.predict_win([[rating(*player)], [rating(*opponent)]])[0]


SYSTEM = System()
