"""Drawing cards. A page that does so links `css/cards.css`."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from games.rules.cards import NAMES, SUITS, Card, Cards, cards_in, parse_card, rank_of, suit_of
from games.wording import labels

JACK = 10

register = template.Library()
register.filter(labels.card_label)
register.filter(labels.spoken_card)
register.filter(labels.spoken_object)
register.filter(labels.result_label)
register.filter(labels.seat_name)
register.filter("each_card", cards_in)


@register.filter
def card_code(card: Card) -> str:
    return NAMES[card]


@register.simple_tag(name="card")
def draw_card(card: Card | str, classes: str = "") -> str:
    """A card's face. Its size, and with that its detail, follows the CSS property `--card`."""
    return _face(parse_card(card) if isinstance(card, str) else card, classes, get_language())


@cache
def _face(card: Card, classes: str, _language: str) -> str:
    rank, suit = rank_of(card), SUITS[suit_of(card)]
    courts = static("games/cards/courts.svg")
    art = f"{courts}#{NAMES[card][0]}" if rank >= JACK else f"#suit-{suit}"
    detail = format_html('<svg class="art" aria-hidden="true"><use href="{}"/></svg><i></i>', art)
    return format_html(
        '<span class="card suit-{suit} {classes}" role="img" data-rank="{rank}" '
        'aria-label="{spoken}" data-card="{code}"><b>{rank}</b>'
        '<svg aria-hidden="true"><use href="#suit-{suit}"/></svg>{detail}</span>',
        suit=suit,
        classes=f"court {classes}" if rank >= JACK else classes,
        spoken=labels.spoken_card(card),
        code=NAMES[card],
        rank=labels.rank_label(rank),
        detail="" if classes == "chip" else detail,
    )


@register.simple_tag(name="cards")
def draw_cards(cards: Cards | Iterable[Card], classes: str = "") -> str:
    """A group of cards side by side: a mask by rank, or a sequence in its own order."""
    ordered = sorted(cards_in(cards), key=rank_of) if isinstance(cards, int) else cards
    language = get_language()
    faces = mark_safe("".join(_face(card, "", language) for card in ordered))
    return format_html('<span class="cards {}">{}</span>', classes, faces)


@register.simple_tag(name="chip")
def draw_chip(card: Card | str) -> str:
    """A card inside a sentence."""
    return draw_card(card, "chip")
