"""The talk of one match, as one of its players sees it."""

from dataclasses import dataclass

from games.models import Match
from ginclub.accounts.models import Player
from lobby.members.blocks import has_blocked
from lobby.talk.models import Remark, Talk
from lobby.talk.remarks import PHRASES, remarks_for


@dataclass(frozen=True)
class Conversation:
    stamp: str
    remarks: list[Remark]
    unread: int
    over: bool
    off_by_me: bool
    off_by_partner: bool
    blocked: bool  # by this player; a block on them is never shown

    @property
    def is_closed(self) -> bool:
        return self.over or self.off_by_me or self.off_by_partner or self.blocked

    @property
    def phrases(self) -> list[str]:
        return PHRASES.offered()


def stamp_of(version: int, status: str) -> str:
    """It changes with each word and switch, and when the end of the match closes the talk."""
    return f"{version}-{status}"


def conversation_at(match: Match, player: Player) -> Conversation:
    talk = Talk.objects.filter(match=match).first() or Talk()
    seat, partner = match.seat_of(player), match.opponent_of(player)
    off_by_me = seat in talk.turned_off_by
    remarks = list(remarks_for(player).filter(match=match)) if talk.version else []
    unread = [remark for remark in remarks if remark.speaker_id != player.pk and not remark.seen]
    return Conversation(
        stamp=stamp_of(talk.version, match.status),
        remarks=remarks,
        unread=0 if off_by_me else len(unread),
        over=not match.is_running,
        off_by_me=off_by_me,
        off_by_partner=1 - seat in talk.turned_off_by,
        blocked=partner is not None and has_blocked(player=player, other=partner),
    )
