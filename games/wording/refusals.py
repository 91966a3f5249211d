"""The rules' refusals, in the game's own words."""

from django.utils.translation import gettext_lazy as _

from games.rules.cards import parse_card
from games.rules.refusal import Refusal
from games.wording.labels import card_label
from ginclub.errors import AgainstTheRules, ClubError, Malformed

_OF_PLAY = {
    "match_over": _("This match has ended."),
    "not_your_turn": _("It is not your turn."),
    "deal_first": _("No hand is in play: a deal must come first."),
    "hand_not_over": _("The hand in play has not ended, so nothing can be dealt."),
    "wrong_dealer": _("It is seat %(seat)d’s deal."),
    "altered_deal": _("This is not the deal that the match’s secret gives: it was altered."),
    "wrong_secret": _("The secret does not fit the commitment."),
    "offer_first": _("The first upcard is on offer: take it or pass."),
    "stock_only": _("You both passed on the upcard, so you must draw from the stock."),
    "cannot_pass": _("You can pass only on the first upcard. Draw a card."),
    "draw_first": _("Draw a card first."),
    "discard_owed": _("You have drawn already. Now discard or knock."),
    "card_not_held": _("You do not hold %(card)s."),
    "card_just_taken": _("You have just taken %(card)s, so it cannot go back in this turn."),
    "too_much_deadwood": _(
        "Your deadwood would be %(deadwood)d; you can knock with %(limit)d or less."
    ),
    "gin_only": _("Your deadwood would be %(deadwood)d; after an ace, only gin ends this hand."),
    "big_gin_off": _("This match has no big gin: name the card that you knock with."),
    "not_big_gin": _("Big gin needs all eleven cards in melds; your deadwood is %(deadwood)d."),
    "not_a_meld": _("These cards are neither a set nor a run: %(cards)s."),
    "meld_not_held": _("%(card)s is not among the cards that you keep."),
    "card_melded_twice": _("%(card)s can belong to only one meld."),
}
_OF_FORM = {
    "not_a_card": _("“%(value)s” is not a card. Write one like 7d, Qs or 10h."),
    "card_missing": _("Choose the card to discard."),
    "malformed_melds": _("melds must be a short list of lists of cards."),
    "not_an_object": _("%(field)s must be a JSON object."),
    "not_a_choice": _("%(field)s must be one of: %(choices)s."),
    "out_of_range": _("%(field)s must be a whole number from %(low)d to %(high)d."),
    "unknown_rule": _("There is no rule called “%(value)s”. The rules are: %(choices)s."),
    "deck_size": _("A deck is a list of 52 cards."),
    "deck_repeats": _("The deck holds %(card)s twice."),
    "unknown_format": _("This release reads format 1, and the record is of format %(value)s."),
    "no_entries": _("A record needs a list of entries."),
    "too_many_entries": _("A record may have at most %(limit)d entries."),
    "malformed_proof": _("The fair-deal proof is incomplete, or of an unknown scheme."),
}


def explain(refusal: Refusal) -> str:
    details = dict(refusal.details)
    for key in details.keys() & {"card", "cards"}:
        labels = [card_label(parse_card(name)) for name in str(details[key]).split()]
        details[key] = " ".join(labels) or "—"
    return str((_OF_PLAY | _OF_FORM)[refusal.code]) % details


def against_the_rules(refusal: Refusal) -> ClubError:
    kind = AgainstTheRules if refusal.code in _OF_PLAY else Malformed
    return kind(refusal.code, explain(refusal))
