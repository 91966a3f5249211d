"""The afterword, as a match's summary shows it to one player, and the lobby's word of it."""

from dataclasses import dataclass

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import shows_hidden
from lobby.afterword import kudos
from lobby.afterword.models import UNREAD, Kudos
from lobby.members.blocks import has_blocked
from lobby.speech import Words

SHOWN_IN_THE_LOBBY = 3
_UNREAD = Kudos.objects.filter(UNREAD).order_by("-at").values_list("match_id", "giver__name")


@dataclass(frozen=True)
class Afterword:
    match_id: str
    given: Words | None
    received: Words | None
    hidden: bool  # the words received
    unread: bool
    is_open: bool
    blocked: bool  # by this player; a block on them is never shown
    with_points: bool

    longest = kudos.LONGEST

    @property
    def may_give(self) -> bool:
        return self.is_open and not (self.given or self.blocked)

    @property
    def awaited(self) -> bool:
        """The partner's words may yet come."""
        return self.is_open and not (self.received or self.blocked)

    @property
    def phrases(self) -> list[str]:
        return kudos.PHRASES.offered()


def afterword_of(match: Match, request: HttpRequest) -> Afterword | None:
    """None if there is nothing to read and nothing to write."""
    player = player_of(request)
    partner = match.opponent_of(player)
    rows = [] if match.club_player else list(Kudos.objects.filter(match=match.pk))
    given = next((one for one in rows if one.giver_id == player.pk), None)
    received = next((one for one in rows if one.reached(player)), None)
    is_open = not (player.is_banned or kudos.why_closed(match))
    if not (is_open or given or received):
        return None
    may_write = partner if is_open and not given else None
    return Afterword(
        match_id=match.pk,
        given=_words(given, player, own=True),
        received=_words(received, partner, own=False),
        hidden=bool(received and received.hidden and not shows_hidden(request)),
        unread=bool(received and not received.seen),
        is_open=is_open,
        blocked=bool(may_write and has_blocked(player=player, other=may_write)),
        with_points=bool(may_write and kudos.would_carry_points(player, may_write)),
    )


def _words(left: Kudos | None, giver: Player | None, *, own: bool) -> Words | None:
    if left is None:
        return None
    return Words(str(giver), kudos.PHRASES.read(left.phrase, left.text), left.at, own)


def words_waiting(player: Player) -> list[tuple[str, str]]:
    """The latest that the player has not read, each as its match's id and its giver's name."""
    return list(_UNREAD.filter(receiver=player.pk)[:SHOWN_IN_THE_LOBBY])
