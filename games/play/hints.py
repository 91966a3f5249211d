"""The expert's play, and its reason in a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.advice import Advice, Reason, advise
from games.models import Match
from games.rules.entries import Move
from games.wording.labels import card_label
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden

_SENTENCES = {
    Reason.UPCARD_MELDS: gettext_lazy("Take %(card)s: it goes into a meld."),
    Reason.UPCARD_IMPROVES: gettext_lazy("Take %(card)s: it promises more than a blind draw."),
    Reason.UPCARD_TOO_WEAK: gettext_lazy("Leave %(card)s: a card from the stock promises more."),
    Reason.STOCK_ONLY: gettext_lazy("Draw from the stock: you both passed on %(card)s."),
    Reason.LEAST_DEADWOOD: gettext_lazy(
        "Discard %(card)s: that leaves the least deadwood, %(deadwood)d."
    ),
    Reason.KEEPS_CHANCES: gettext_lazy("Discard %(card)s: %(rival)s has better chances to meld."),
    Reason.SAFE_DISCARD: gettext_lazy(
        "Discard %(card)s: %(rival)s is more likely to help your opponent."
    ),
    Reason.BETTER_HAND: gettext_lazy(
        "Discard %(card)s: keeping %(rival)s costs deadwood, but the hand promises more."
    ),
    Reason.UNDERCUT_RISK: gettext_lazy(
        "Discard %(card)s and wait: a knock now would too often be undercut."
    ),
    Reason.PLAY_FOR_MORE: gettext_lazy(
        "Discard %(card)s and wait: playing on promises more than a knock now."
    ),
    Reason.VOID_IS_SAFER: gettext_lazy(
        "Discard %(card)s and let the hand be void: a knock risks too much from an undercut."
    ),
    Reason.KNOCK_NOW: gettext_lazy(
        "Knock with %(card)s: deadwood of %(deadwood)d promises more now than waiting."
    ),
    Reason.LAST_CHANCE: gettext_lazy("Knock with %(card)s: otherwise the hand is void."),
    Reason.GIN: gettext_lazy("Gin with %(card)s: all your other cards meld."),
    Reason.BIG_GIN: gettext_lazy("Big gin: all eleven cards meld."),
}


def put_in_words(advice: Advice) -> str:
    card, rival = ("" if card is None else card_label(card) for card in (advice.card, advice.rival))
    facts = {"card": card, "rival": rival, "deadwood": advice.deadwood}
    return str(_SENTENCES[advice.reason]) % facts


def hint_for(match: Match, player: Player) -> tuple[Move, str]:
    if not match.club_player:
        raise Forbidden("no_hints", _("Hints are only for matches with a club player."))
    if not match.has_hints:
        raise Forbidden("no_hints", _("The deal of the day is played without hints."))
    seat = match.seat_of(player)
    if match.turn != seat:
        raise Conflict("not_your_turn", _("It is not your turn."))
    advice = advise(match.view(seat))
    return advice.move, put_in_words(advice)
