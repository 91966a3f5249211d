"""The weekly letter's words. With nothing for its reader, there is no letter."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clock.absences import back_at
from games.models import Match
from games.wording.labels import player_name, seat_name
from games.wording.narration import tell_verdict
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.notices.messages import Message, writer
from lobby.afterword.models import Kudos
from lobby.championships.models import Championship, ChampionshipStatus
from lobby.invitations.lists import invitations_to, open_tables
from lobby.pairing.wishes import wish_of

WEEK = timedelta(days=7)
MOST = 3  # names or lines of one sort


@writer("news.letter")
def word_letter(player: Player, facts: dict[str, Any]) -> Message | None:
    has_come = player.last_visit and timezone.now().date() - player.last_visit <= WEEK
    if has_come or player.is_banned or back_at(player):
        return None
    lines = [*_who_waits(player), *_what_they_missed(player), *_open_championships(player)]
    if not lines:
        return None
    if wish_of(player).paused:
        lines.append(_("The club has stopped dealing you new matches. One tap resumes that."))
    return Message(_("Your week at the club"), lines, reverse("lobby"), _("Come to the club"))


def _who_waits(player: Player) -> Iterator[str]:
    turns = Match.objects.waiting_for(player).filter(club_player="").with_players()
    yield from _naming(_("Waiting for your move: %s"), (one.opponent_of(player) for one in turns))
    if may_play(player):
        for sentence, offers in (
            (_("Inviting you to play: %s"), invitations_to(player)),
            (_("Looking for a partner: %s"), open_tables(player).filter(host__is_program=False)),
        ):
            yield from _naming(sentence, (offer.host for offer in offers[: 10 * MOST]))


def _what_they_missed(player: Player) -> Iterator[str]:
    week_ago = timezone.now() - WEEK
    ended = Match.objects.of(player).filter(club_player="", ended_at__gt=week_ago)
    for match in ended.with_players().order_by("-ended_at")[:MOST]:
        seat = match.seat_of(player)
        verdict = tell_verdict(match, seat)
        yield verdict if match.winner == 1 - seat else f"{verdict} · {seat_name(match, 1 - seat)}"
    words = Kudos.objects.waiting_for(player).filter(at__gt=week_ago).select_related("giver")
    yield from _naming(_("Warm words wait for you from: %s"), (one.giver for one in words))


def _open_championships(player: Player) -> Iterator[str]:
    taking_entries = Championship.objects.filter(status=ChampionshipStatus.OPEN)
    if may_play(player):
        for championship in taking_entries.exclude(entrants__player=player)[:MOST]:
            yield _("The championship “%s” is open for entries.") % championship


def _naming(sentence: str, players: Iterable[Player | None]) -> Iterator[str]:
    if names := list(dict.fromkeys(player_name(player) for player in players if player)):
        yield sentence % ", ".join(names[:MOST] + ["…"] * (len(names) > MOST))
