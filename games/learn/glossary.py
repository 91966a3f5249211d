"""The words of the game and of the club."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


class Term(NamedTuple):
    anchor: str
    names: str  # the club's word, then any others in use, since languages differ in how many
    meaning: str

    @property
    def word(self) -> str:
        return self.names.partition(", ")[0]

    @property
    def other_words(self) -> str:
        return self.names.partition(", ")[2]


def sorted_terms() -> list[Term]:
    return sorted(_terms(), key=lambda term: term.word.casefold())


def _terms() -> list[Term]:
    return [
        Term(
            "set", pgettext("glossary", "Set, group, book"), _("Three or four cards of one rank.")
        ),
        Term(
            "run",
            pgettext("glossary", "Run, sequence"),
            _("Three or more cards in a row in one suit. The ace is low only."),
        ),
        Term(
            "meld",
            pgettext("glossary", "Meld, combination, spread"),
            _("A set or a run. A card can belong to only one meld."),
        ),
        Term(
            "deadwood",
            pgettext("glossary", "Deadwood, unmatched cards, count"),
            _("The cards that are in no meld, and the sum of their values."),
        ),
        Term(
            "stock",
            pgettext("glossary", "Stock, deck, talon"),
            _("The face-down cards that you draw from."),
        ),
        Term(
            "pile",
            pgettext("glossary", "Discard pile, pile, discards"),
            _(
                "The face-up cards that the players have thrown away. Only the top one "
                "can be taken."
            ),
        ),
        Term(
            "upcard",
            pgettext("glossary", "Upcard"),
            _("The top card of the discard pile. The first one is turned up at the deal."),
        ),
        Term(
            "dealer",
            pgettext("glossary", "Dealer"),
            _(
                "The player who gets the second chance at the first upcard. The club "
                "does the dealing itself."
            ),
        ),
        Term(
            "turn",
            pgettext("glossary", "Turn"),
            _("One draw and one discard, in each hand that waits for you."),
        ),
        Term(
            "knock",
            pgettext("glossary", "Knock, going down"),
            _("Ending the hand with deadwood of 10 or less."),
        ),
        Term(
            "gin",
            pgettext("glossary", "Gin, going gin"),
            _("A knock with no deadwood at all. It earns a bonus and allows no layoffs."),
        ),
        Term(
            "big-gin",
            pgettext("glossary", "Big gin"),
            _(
                "All eleven cards in melds, with no discard. It counts only if agreed "
                "before the match."
            ),
        ),
        Term(
            "undercut",
            pgettext("glossary", "Undercut, underknock"),
            _(
                "The answer to a knock: the same deadwood as the knocker’s, or less. "
                "It wins the hand, with a bonus."
            ),
        ),
        Term(
            "lay-off",
            pgettext("glossary", "Lay off, layoff"),
            _(
                "To add your loose cards to the knocker’s melds, so that they do not "
                "count against you."
            ),
        ),
        Term(
            "hand",
            pgettext("glossary", "Hand, deal, round"),
            _("The play from one deal to a knock or a void. Also the ten cards that you hold."),
        ),
        Term(
            "void",
            pgettext("glossary", "Void hand, draw, dead hand"),
            _("A hand in which nobody knocked in time. Nobody scores."),
        ),
        Term(
            "match",
            pgettext("glossary", "Match, game"),
            _("Hands played one after another until somebody reaches the target."),
        ),
        Term(
            "several",
            pgettext("glossary", "Several hands at once"),
            _("A match in which a few hands are open side by side, so that it takes fewer days."),
        ),
        Term(
            "bonus",
            pgettext("glossary", "Bonus"),
            _(
                "Extra points: for gin, for an undercut and, at the end of a match, "
                "for winning it and for each hand won."
            ),
        ),
        Term(
            "oklahoma",
            pgettext("glossary", "Oklahoma"),
            _("A variant in which the first upcard sets the knock limit."),
        ),
        Term(
            "hollywood",
            pgettext("glossary", "Hollywood"),
            _("A variant in which the same hands are scored in three games at once."),
        ),
        Term(
            "daily",
            pgettext("glossary", "Daily match, by correspondence"),
            _("A match played a turn at a time, whenever you have a moment."),
        ),
        Term(
            "live",
            pgettext("glossary", "Live match"),
            _("A match played in one sitting, with a short clock."),
        ),
        Term(
            "club-player",
            pgettext("glossary", "Club player, bot"),
            _(
                "One of the club’s programs, always marked as such. It sees only its "
                "own cards and the open ones."
            ),
        ),
        Term(
            "afterword",
            pgettext("glossary", "Warm words"),
            _("What you write to your partner after a match."),
        ),
        Term(
            "authority",
            pgettext("glossary", "Authority"),
            _("The number beside a name. Only warm words raise it, and it buys nothing."),
        ),
        Term(
            "complaint",
            pgettext("glossary", "Complaint"),
            _(
                "A request that a moderator look at how a partner behaved. The Report "
                "button files one."
            ),
        ),
    ]
