"""What a player keeps to themselves about a match: notes, showdowns seen, their cards' order."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Match, SeatNotes
from games.rules.cards import NAMES, parse_card
from games.rules.refusal import Refusal
from games.wording.refusals import against_the_rules
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict
from ginclub.text.cleaning import clean_words

LONGEST_NOTES = 4000


def notebook_of(match: Match, player: Player) -> SeatNotes:
    found = next(iter(SeatNotes.objects.filter(match=match.pk, player=player.pk)), None)
    return found or SeatNotes(match=match, player=player)


@transaction.atomic
def save_notes(*, match: Match, player: Player, text: str) -> str:
    text = clean_words(text, most=LONGEST_NOTES, required=False)
    lock_players(player.pk)
    SeatNotes.objects.update_or_create(match=match, player=player, defaults={"text": text})
    return text


@transaction.atomic
def mark_seen(*, match: Match, player: Player, hands: int) -> None:
    hands = min(hands, len(match.position.sheet.lines))
    lock_players(player.pk)
    notebook, _new = SeatNotes.objects.get_or_create(match=match, player=player)
    SeatNotes.objects.filter(pk=notebook.pk, hands_seen__lt=hands).update(hands_seen=hands)


@transaction.atomic
def save_order(*, match: Match, player: Player, hand: int, cards: list[str]) -> list[str]:
    """Cards that the player no longer holds are left out. With none, the table sorts them again."""
    held = {view.number: view.held for view in match.open_views(match.seat_of(player))}
    if hand not in held:
        raise Conflict("hand_not_open", _("This hand is not being played."))
    try:
        named = dict.fromkeys(map(parse_card, cards))
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    order = [NAMES[card] for card in named if held[hand] >> card & 1]
    lock_players(player.pk)
    notebook = notebook_of(match, player)
    orders = notebook.orders | {str(hand): order}
    notebook.orders = {key: kept for key, kept in orders.items() if kept and int(key) in held}
    notebook.save()
    return order
