"""What the table explains to someone who meets it for the first time."""

from django.utils.translation import gettext as _

from games.models import Match, SeatNotes
from games.rules.hand import Phase
from games.rules.view import SeatView
from ginclub.accounts.models import Player

TURNS_EXPLAINED = 3  # the first may be only a pass


def first_lessons(
    match: Match, player: Player, view: SeatView, *, may_knock: bool
) -> dict[str, object]:
    """For the hand being played. A player who has ever seen a showdown knows the steps."""
    attendance = match.position.attendance[view.seat]
    if view.sheet.lines or (attendance.turns_made >= TURNS_EXPLAINED and not may_knock):
        return {}
    seen = SeatNotes.objects.filter(player=player, hands_seen__gt=0)
    meets_several = view.rules.hands_at_once > 1 and not attendance.has_played
    if meets_several and not seen.filter(match__rules__has_key="hands_at_once").exists():
        return {"explains_several": True}
    return {} if seen.exists() else _lesson(view, may_knock=may_knock)


def _lesson(view: SeatView, *, may_knock: bool) -> dict[str, object]:
    if view.phase is Phase.OFFER:
        return {
            "lesson": _(
                "Take the open card if it makes three of a rank, or three in a row in one suit. "
                "If not, pass."
            )
        }
    if view.phase is Phase.STOCK:
        return {"lesson": _("You both passed, so this turn starts with a card from the stock.")}
    if view.phase is Phase.DRAW:
        return {"lesson": _("A turn starts with one card: the open one, or a blind one.")}
    if may_knock:
        return {
            "lesson": _("Now you may knock: the hand ends, and whoever has less deadwood scores.")
        }
    return {
        "lesson": _(
            "A meld is three or more of a rank, or in a row in one suit. Tap a spare card."
        ),
        "lesson_once_chosen": _("Cards outside melds are deadwood. Discard to bring it down."),
    }
