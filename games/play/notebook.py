"""What a player keeps to themselves about a match: notes, and which showdowns they have seen."""

from django.db import transaction

from games.models import Match, SeatNotes
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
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
    notebook, _ = SeatNotes.objects.get_or_create(match=match, player=player)
    SeatNotes.objects.filter(pk=notebook.pk, hands_seen__lt=hands).update(hands_seen=hands)
