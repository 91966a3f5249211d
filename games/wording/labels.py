"""What cards, seats and results are called, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.models import ClubPlayer, Match
from games.rules.cards import Card, rank_of, suit_of
from games.rules.entries import Seat
from games.rules.showdown import Result
from ginclub.accounts.models import Player

SUIT_SIGNS = "♠♥♦♣"
_RESULTS = {
    Result.KNOCK: pgettext_lazy("result", "Knock"),
    Result.GIN: pgettext_lazy("result", "Gin"),
    Result.BIG_GIN: pgettext_lazy("result", "Big gin"),
    Result.UNDERCUT: pgettext_lazy("result", "Undercut"),
    Result.VOID: pgettext_lazy("result", "Void"),
}


def rank_label(rank: int) -> str:
    # A ten is never T: to a Russian reader that is the ace.
    return pgettext("ranks, ace to king", "A 2 3 4 5 6 7 8 9 10 J Q K").split()[rank]


def card_label(card: Card) -> str:
    return rank_label(rank_of(card)) + SUIT_SIGNS[suit_of(card)]


def spoken_card(card: Card) -> str:
    return _spoken(card, _("ace two three four five six seven eight nine ten jack queen king"))


def spoken_object(card: Card) -> str:
    """As in “takes the queen of spades”, where many languages need another case."""
    ranks = pgettext(
        "after “takes”", "ace two three four five six seven eight nine ten jack queen king"
    )
    return _spoken(card, ranks)


def _spoken(card: Card, names: str) -> str:
    ranks = names.split()
    suits = pgettext("after “of”", "spades hearts diamonds clubs").split()
    return _("%(rank)s of %(suit)s") % {"rank": ranks[rank_of(card)], "suit": suits[suit_of(card)]}


def seat_name(match: Match, seat: Seat) -> str:
    if match.is_club_player(seat):
        return _("%(level)s (club player)") % {"level": ClubPlayer(match.club_player).label}
    player = match.player_at(seat)
    if player and player.is_guest:
        return pgettext("a player who has not signed up", "Guest")
    return player_name(player) if player else _("A former member")


def player_name(player: Player) -> str:
    """For plain text, where no face tells a program from a person."""
    return _("%(name)s (program)") % {"name": player.name} if player.is_program else player.name


def result_label(result: Result) -> str:
    return str(_RESULTS[result])
