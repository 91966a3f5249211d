"""The expert's play, and its reason in a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.advice import Advice, Reason, advise
from games.bots.mistakes import Opponent
from games.bots.plans import Chance, Plan
from games.models import Match
from games.rules.cards import Card, Cards, cards_in, rank_of
from games.rules.entries import Move, Seat
from games.wording.labels import card_label
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden

_SENTENCES = {
    Reason.UPCARD_MELDS: gettext_lazy("Take %(card)s: it goes into a meld."),
    Reason.UPCARD_LOWERS: gettext_lazy(
        "Take %(card)s: with %(rival)s discarded, your deadwood falls to %(deadwood)d."
    ),
    Reason.UPCARD_IMPROVES: gettext_lazy(
        "Take %(card)s: it makes no meld yet, but the expert would keep it in place of %(rival)s."
    ),
    Reason.UPCARD_TOO_WEAK: gettext_lazy(
        "Leave %(card)s: it adds too little to be worth a draw from the stock."
    ),
    Reason.STOCK_ONLY: gettext_lazy("Draw from the stock: you both passed on %(card)s."),
    Reason.LEAST_DEADWOOD: gettext_lazy(
        "Discard %(card)s: that leaves the least deadwood, %(deadwood)d."
    ),
    Reason.KEEPS_CHANCES: gettext_lazy("Discard %(card)s: %(rival)s has better chances to meld."),
    Reason.SAFE_DISCARD: gettext_lazy(
        "Discard %(card)s: %(rival)s is more likely to help your opponent."
    ),
    Reason.BETTER_HAND: gettext_lazy(
        "Discard %(card)s: the expert keeps %(rival)s, though that costs some deadwood."
    ),
    Reason.CLOSE_CALL: gettext_lazy(
        "The expert would discard %(card)s and wait for gin, but a knock now is no mistake."
    ),
    Reason.VOID_IS_SAFER: gettext_lazy(
        "Discard %(card)s and let the hand be void: a knock risks too much from an undercut."
    ),
    Reason.KNOCK_NOW: gettext_lazy(
        "Knock with %(card)s: your deadwood is %(deadwood)d, and waiting for gin does not pay now."
    ),
    Reason.LAST_CHANCE: gettext_lazy("Knock with %(card)s: otherwise the hand is void."),
    Reason.GIN: gettext_lazy("Gin with %(card)s: all your other cards meld."),
    Reason.BIG_GIN: gettext_lazy("Big gin: all eleven cards meld."),
}


def opponent_of(match: Match, seat: Seat) -> Opponent:
    return Opponent(match.club_player) if match.is_club_player(1 - seat) else Opponent.PERSON


def word_chance(chance: Chance) -> str:
    return "–".join(map(str, sorted(set(chance))))


def list_cards(cards: Cards) -> str:
    return ", ".join(map(card_label, sorted(cards_in(cards), key=rank_of)))


def word_plan(plan: Plan, discard: Card) -> str:
    facts = {
        "card": card_label(discard),
        "outs": list_cards(plan.outs),
        "gin": word_chance(plan.gin),
        "undercutting": word_chance(plan.undercutting),
        "risk": word_chance(plan.risk),
    }
    sentences = [
        _(
            "Discard %(card)s and hold out for gin. From then on cut deadwood, but knock only "
            "with gin."
        )
        if sum(plan.gin) >= sum(plan.undercutting)
        else _(
            "Discard %(card)s and play for an undercut. From then on cut deadwood, and let your "
            "opponent knock first. Knock only with gin."
        )
    ]
    if plan.outs:
        sentences.append(
            _("Cards that make gin: %(outs)s.")
            if plan.is_one_away
            else _("Cards that bring gin nearer: %(outs)s.")
        )
    sentences.append(
        _(
            "Chance of gin: about %(gin)s%%; of undercutting your opponent: %(undercutting)s%%. "
            "The risk of an undercut if you knock now: %(risk)s%%."
        )
    )
    if any(low < high for low, high in (plan.gin, plan.undercutting, plan.risk)):
        sentences.append(_("The odds depend on how soon your opponent likes to knock."))
    return " ".join(sentences) % facts


def put_in_words(advice: Advice) -> str:
    if advice.plan and advice.card is not None:
        return word_plan(advice.plan, advice.card)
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
    advice = advise(match.view(seat), opponent_of(match, seat))
    return advice.move, put_in_words(advice)
