"""Drawing cards. A page that does so links `css/cards.css`."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join

from games.rules.cards import NAMES, SUITS, Card, Cards, cards_in, parse_card, rank_of, suit_of
from games.wording import labels

register = template.Library()
register.filter(labels.card_label)
register.filter(labels.spoken_card)
register.filter(labels.result_label)
register.filter(labels.seat_name)
register.filter("each_card", cards_in)


@register.filter
def card_code(card: Card) -> str:
    return NAMES[card]


@register.simple_tag(name="card")
def draw_card(card: Card | str, classes: str = "") -> str:
    """A card's face. Its size follows the CSS property `--card`."""
    card = parse_card(card) if isinstance(card, str) else card
    return format_html(
        '<span class="card suit-{suit} {classes}" role="img" aria-label="{spoken}" '
        'data-card="{code}"><b>{rank}</b>'
        '<svg aria-hidden="true"><use href="#suit-{suit}"/></svg></span>',
        suit=SUITS[suit_of(card)],
        classes=f"court {classes}" if rank_of(card) >= 10 else classes,
        spoken=labels.spoken_card(card),
        code=NAMES[card],
        rank=labels.rank_label(rank_of(card)),
    )


@register.simple_tag(name="cards")
def draw_cards(cards: Cards | Iterable[Card], classes: str = "") -> str:
    """A group of cards side by side: a mask by rank, or a sequence in its own order."""
    ordered = sorted(cards_in(cards), key=rank_of) if isinstance(cards, int) else cards
    faces = format_html_join("", "{}", ((draw_card(card),) for card in ordered))
    return format_html('<span class="cards {}">{}</span>', classes, faces)


@register.simple_tag(name="chip")
def draw_chip(card: Card | str) -> str:
    """A card inside a sentence."""
    return draw_card(card, "chip")
