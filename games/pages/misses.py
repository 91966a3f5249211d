"""Which hands the clock played. The log is read only for a seat that has missed a turn."""

from collections.abc import Iterable
from itertools import takewhile

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.log.history import CARD_PLAYS
from games.models import Match
from games.rules.entries import Seat

LOOK_BACK = 48  # plays: a few missed turns in eight hands


def tell_last_miss(match: Match, seat: Seat) -> str:
    """From a miss until the player next plays, and otherwise nothing."""
    if not (match.is_running and match.position.attendance[seat].missed_last):
        return ""
    plays = match.log.filter(data__seat=seat, data__action__in=CARD_PLAYS).order_by("-number")
    latest = plays.values_list("hand", "data")[:LOOK_BACK]
    return _tell(hand for hand, _data in takewhile(lambda play: "by" in play[1], latest))


def tell_all_misses(match: Match, seat: Seat) -> str:
    if not match.position.attendance[seat].turns_missed:
        return ""
    plays = match.log.filter(data__seat=seat, data__action__in=CARD_PLAYS, data__by="clock")
    return _tell(plays.values_list("hand", flat=True))


def _tell(hands: Iterable[int]) -> str:
    numbers = sorted(set(hands))
    if len(numbers) > 1:
        return _("The clock played for you in hands %(numbers)s.") % {"numbers": listed(numbers)}
    if numbers:
        return _("The clock played for you in hand %(number)d.") % {"number": numbers[0]}
    return ""


def listed(numbers: Iterable[int]) -> str:
    return str(get_text_list([str(number) for number in numbers], _("and")))
