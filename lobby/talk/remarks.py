"""Saying something at the table, reading it, and turning the talk off."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.models import Match
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict
from ginclub.state import presence
from ginclub.state.rate_limits import Rate
from lobby.speech import Phrasebook, utter
from lobby.talk.models import Remark, Talk

LONGEST = 200
MOST_IN_A_MATCH = 500  # of each player, so that a page or a complaint can hold them all
TALK = Rate("talk", 20, 60, gettext_lazy("You may send at most %(most)d messages a minute."))

PHRASES = Phrasebook(
    hello=pgettext_lazy("talk", "Hello!"),
    luck=pgettext_lazy("talk", "Good luck!"),
    nice=pgettext_lazy("talk", "Nice one!"),
    thanks=pgettext_lazy("talk", "Thank you!"),
    sorry=pgettext_lazy("talk", "Sorry for the wait."),
)


def remarks_for(player: Player, *, with_hidden: bool = False) -> QuerySet[Remark]:
    """What this player said, and what reached them and is not hidden."""
    shown = Q(speaker=player) | (
        Q(delivered=True) if with_hidden else Q(delivered=True, hidden=False)
    )
    at_their_tables = Remark.objects.filter(match__in=Match.objects.of(player))
    return at_their_tables.filter(shown).select_related("speaker")


def _lock_talk(match: Match, player: Player) -> tuple[Talk, Player, Player]:
    """The talk and the two players, locked."""
    if match.club_player:
        raise Conflict("no_talk", _("A club player does not talk."))
    partner = match.opponent_of(player)
    if not (match.is_running and partner):
        raise Conflict("match_over", _("This match has ended."))
    players = lock_players(player.pk, partner.pk)
    return Talk.objects.get_or_create(match=match)[0], players[player.pk], partner


def _tell_both(talk: Talk) -> None:
    talk.version += 1
    talk.save()
    presence.announce()


@transaction.atomic
def say(*, match: Match, speaker: Player, text: str) -> Remark:
    talk, speaker, listener = _lock_talk(match, speaker)
    if talk.turned_off_by:
        raise Conflict("talk_off", _("Talk is turned off at this table."))
    said = utter(speaker=speaker, listener=listener, text=text, most=LONGEST, phrases=PHRASES)
    if Remark.objects.filter(match=match, speaker=speaker).count() >= MOST_IN_A_MATCH:
        message = _("You may send at most %(most)d messages in one match.")
        raise Conflict("talk_full", message % {"most": MOST_IN_A_MATCH})
    TALK.spend(speaker.pk)
    _tell_both(talk)
    mark_seen(match=match, player=speaker)  # whoever replies has read
    return Remark.objects.create(match=match, speaker=speaker, **vars(said))


@transaction.atomic
def switch_talk(*, match: Match, player: Player, on: bool) -> None:
    """Each player has a switch of their own, and the talk runs while both are on."""
    talk, *_players = _lock_talk(match, player)
    seat, before = match.seat_of(player), set(talk.turned_off_by)
    after = before - {seat} if on else before | {seat}
    if after != before:
        talk.turned_off_by = sorted(after)
        _tell_both(talk)


def mark_seen(*, match: Match, player: Player) -> None:
    Remark.objects.filter(match=match, seen=False).exclude(speaker=player).update(seen=True)


def set_hidden(*, match: Match, player: Player, hidden: bool) -> None:
    """The version stays as it is, or the partner's open page would learn of it."""
    Remark.objects.filter(match=match).exclude(speaker=player).update(hidden=hidden, seen=True)
