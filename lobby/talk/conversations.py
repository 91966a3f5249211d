"""The talk of one match, as one of its players sees it."""

from dataclasses import dataclass

from django.http import HttpRequest
from rest_framework.request import Request

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import shows_hidden
from lobby.members.blocks import has_blocked
from lobby.speech import Words
from lobby.talk.models import Remark, Talk
from lobby.talk.remarks import PHRASES


@dataclass(frozen=True)
class Conversation:
    match_id: str
    stamp: str
    lines: list[Words]
    unread: int
    hidden: int  # how many of the partner's messages this player keeps hidden
    over: bool
    on: bool
    partner_on: bool
    blocked: bool  # by this player; a block on them is never shown

    @property
    def is_closed(self) -> bool:
        return self.over or self.blocked or not (self.on and self.partner_on)

    @property
    def was_used(self) -> bool:
        return bool(self.lines or self.hidden)

    @property
    def partner_has_spoken(self) -> bool:
        return any(not line.own for line in self.lines)

    @property
    def phrases(self) -> list[str]:
        return PHRASES.offered()


def stamp_of(version: int, status: str) -> str:
    """It changes with each word and switch, and when the end of the match closes the talk."""
    return f"{version}-{status}"


def stamp_if_read(match: Match, player: Player) -> str | None:
    """The talk's stamp, unless it holds something that this player has not read."""
    version, _ = _state_of_talk(match)
    if version:
        unread = Remark.objects.filter(match=match, delivered=True, seen=False)
        if unread.exclude(speaker=player).exists():
            return None
    return stamp_of(version, match.status)


def conversation_at(match: Match, request: HttpRequest | Request) -> Conversation:
    player = player_of(request)
    version, turned_off_by = _state_of_talk(match)
    seat, partner = match.seat_of(player), match.opponent_of(player)
    on = seat not in turned_off_by
    remarks = _remarks(match, player) if version else []
    heard = [remark for remark in remarks if remark.speaker_id != player.pk]
    hidden = set() if shows_hidden(request) else {remark for remark in heard if remark.hidden}
    return Conversation(
        match_id=match.pk,
        stamp=stamp_of(version, match.status),
        lines=[_line(remark, player, partner) for remark in remarks if remark not in hidden],
        unread=sum(not (remark.seen or remark.hidden) for remark in heard) if on else 0,
        hidden=len(hidden),
        over=not match.is_running,
        on=on,
        partner_on=1 - seat not in turned_off_by,
        blocked=bool(match.is_running and partner and has_blocked(player=player, other=partner)),
    )


def _state_of_talk(match: Match) -> tuple[int, list[int]]:
    """Its version, and the seats that have turned it off."""
    talk = Talk.objects.filter(pk=match.pk).values_list("version", "turned_off_by")
    return next(iter(talk), (0, []))


def _remarks(match: Match, player: Player) -> list[Remark]:
    said = Remark.objects.filter(match=match.pk)
    return [remark for remark in said if remark.delivered or remark.speaker_id == player.pk]


def _line(remark: Remark, reader: Player, partner: Player | None) -> Words:
    own = remark.speaker_id == reader.pk
    text = PHRASES.read(remark.phrase, remark.text)
    return Words(str(reader if own else partner), text, remark.at, own)
