"""The afterword, as the match summary shows it to one player."""

from dataclasses import dataclass

from games.models import Match
from ginclub.accounts.models import Player
from lobby.afterword import kudos
from lobby.afterword.models import Kudos
from lobby.members.blocks import has_blocked


@dataclass(frozen=True)
class Afterword:
    given: Kudos | None
    received: Kudos | None
    is_open: bool = False
    blocked: bool = False  # by this player; a block on them is never shown
    with_points: bool = False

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

    def repeats(self, text: str) -> bool:
        """These are the words already given, as a double tap sends them."""
        return self.given is not None and self.given.text.split() == text.split()


def afterword_of(match: Match, player: Player) -> Afterword | None:
    """None if there is nothing to read and nothing to write."""
    left = {one.giver_id == player.pk: one for one in kudos.kudos_for(player).filter(match=match)}
    given, received, partner = left.get(True), left.get(False), match.opponent_of(player)
    if partner is None or kudos.why_closed(match):
        return Afterword(given, received) if left else None
    return Afterword(
        given,
        received,
        is_open=True,
        blocked=has_blocked(player=player, other=partner),
        with_points=kudos.would_carry_points(player, partner),
    )
