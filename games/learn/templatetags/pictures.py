"""Pictures for the learning pages. A template names the cards, and the rules say the rest."""

from typing import Any

from django import template
from django.utils.html import format_html_join

from games.bots.outs import PARTNERS, outs_of
from games.learn.examples import MATCHES, SHOWDOWNS
from games.pages.scoring import arithmetic
from games.rules.cards import (
    Card,
    Cards,
    cards_in,
    mask_of,
    parse_card,
    parse_cards,
    rank_of,
    value_of,
)
from games.rules.deadwood import best_discard
from games.rules.melds import ALL_MELDS, is_set
from games.rules.showdown import Spread, spread
from games.rules.variants import Rules, Variant
from games.templatetags.cards import draw_chip

register = template.Library()
register.filter("named", parse_cards)
register.filter("worth", value_of)


@register.filter
def chips(cards: Cards | str) -> str:
    """Cards inside a sentence."""
    mask = parse_cards(cards) if isinstance(cards, str) else cards
    return format_html_join(" ", "{}", ((draw_chip(card),) for card in cards_in(mask)))


@register.filter
def in_order(names: str) -> list[Card]:
    return [parse_card(name) for name in names.split()]


@register.filter
def oklahoma_limit(upcard: Card) -> int:
    return Rules(variant=Variant.OKLAHOMA).knock_limit(upcard)


@register.filter
def outs(names: str) -> Cards:
    """The cards that would make a meld of these."""
    return outs_of(parse_cards(names))


@register.filter
def neighbours(name: str) -> Cards:
    """The cards that could share a meld of three with this one."""
    return mask_of(card for pair in PARTNERS[parse_card(name)] for card in pair)


@register.filter
def deadwood_sum(shown: Spread) -> str:
    values = [str(value_of(card)) for card in sorted(cards_in(shown.loose), key=rank_of)]
    return f"{' + '.join(values)} = {shown.deadwood}" if values[1:] else str(shown.deadwood)


@register.filter
def arranged(names: str) -> Spread:
    return spread(parse_cards(names))


@register.simple_tag
def shed(names: str) -> dict[str, Any]:
    """Eleven cards, the discard that leaves the least deadwood, and the ten then kept."""
    held = parse_cards(names)
    card = best_discard(held)
    return {"before": spread(held), "card": card, "after": spread(held ^ 1 << card)}


@register.inclusion_tag("learn/_group.html")
def group(names: str) -> dict[str, Any]:
    """A few cards in the order written, and whether they are a meld."""
    mask = parse_cards(names)
    kind = ("set" if is_set(mask) else "run") if mask in ALL_MELDS else None
    return {"row": in_order(names), "kind": kind}


@register.inclusion_tag("learn/_showdown.html")
def showdown(name: str) -> dict[str, Any]:
    position = SHOWDOWNS[name]
    [line], hand = position.sheet.lines, position.hand
    assert hand
    return {"shown": hand.showdown, "line": line, "sum": arithmetic(hand, line, position.rules)}


@register.inclusion_tag("learn/_sheet.html")
def worked_score(variant: str) -> dict[str, Any]:
    sheet = MATCHES[variant].sheet
    columns = [(number, seat) for number in range(len(sheet.games)) for seat in (0, 1)]
    rows = [
        (line, [line.points * (line.winner == seat and n in line.games) for n, seat in columns])
        for line in sheet.lines
    ]
    context = {"games": sheet.games, "rows": rows}
    if sheet.winner is not None:
        [game] = sheet.games
        context["game_bonus"] = [game.game_bonus(seat) for seat in (0, 1)]
        context["hand_bonus"] = [game.hand_bonus(seat) for seat in (0, 1)]
    return context
