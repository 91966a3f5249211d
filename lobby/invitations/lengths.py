"""How long a match usually takes, and which terms the pages offer."""

from dataclasses import replace
from math import ceil

from games.rules.variants import Rules
from games.terms import Pace, Terms
from lobby.ratings.lookup import may_be_rated

# Both players' turns together, by target and hands at once: the arena's medians for two regulars.
USUAL_TURNS = {
    1: {1: 13},
    50: {1: 66, 3: 24, 5: 17, 8: 13},
    100: {1: 141, 3: 48, 5: 32, 8: 21},
}
SEVERAL_HANDS_FROM = 50  # the least target
USUAL_TERMS = Terms(rules=Rules(hands_at_once=5), rated=True)


def usual_days(turns: int) -> int:
    """If each player comes once a day."""
    return ceil(turns / 2)


def as_offered(terms: Terms, *, hands: int, rated: bool) -> Terms:
    """Terms between people, with as much of these two choices as their pace and length allow."""
    several = terms.pace == Pace.DAILY and terms.rules.target >= SEVERAL_HANDS_FROM
    rules = replace(terms.rules, hands_at_once=hands if several else 1)
    return replace(terms, rules=rules, rated=rated and may_be_rated(rules))


def plainest(terms: Terms) -> Terms:
    """The same terms with one hand at a time and no rating."""
    return replace(terms, rules=replace(terms.rules, hands_at_once=1), rated=False)
