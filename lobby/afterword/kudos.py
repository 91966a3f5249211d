"""Leaving warm words after a match, and what may happen to them afterwards."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Match, Status
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, NotFound
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state import presence
from lobby.afterword.authority import WEEK
from lobby.afterword.models import Kudos
from lobby.speech import Phrasebook, utter

LONGEST = 280
WINDOW = timedelta(days=14)
WITH_POINTS_A_WEEK = 3  # from one player to another

PHRASES = Phrasebook(
    thanks=gettext_lazy("Thank you for the match!"),
    well_played=gettext_lazy("Beautifully played!"),
    pleasure=gettext_lazy("It is a pleasure to play with you."),
    again=gettext_lazy("Let’s play again soon."),
)


def why_closed(match: Match) -> Conflict | None:
    """Why no words can be left after this match now, if none can."""
    if match.is_running:
        return Conflict("match_running", _("Warm words come when the match has finished."))
    if match.club_player or match.status == Status.ABORTED:
        return Conflict("no_afterword", _("Warm words follow only a finished match of two people."))
    if not (match.host and match.guest):
        return Conflict("partner_left", _("Your partner has left the club."))
    if match.ended_at and timezone.now() > match.ended_at + WINDOW:
        return Conflict("too_late", _("Words can be left for 14 days after a match."))
    return None


def would_carry_points(giver: Player, receiver: Player) -> bool:
    if giver.is_program or receiver.is_program:
        return False
    # Revoked ones keep their place, so that restoring them never makes a fourth.
    lately = Kudos.objects.filter(giver=giver, receiver=receiver, at__gt=timezone.now() - WEEK)
    return lately.filter(carries_points=True).count() < WITH_POINTS_A_WEEK


@transaction.atomic
def give_kudos(*, match: Match, giver: Player, text: str) -> Kudos:
    if refusal := why_closed(match):
        raise refusal
    receiver = match.opponent_of(giver)
    assert receiver
    locked = lock_players(giver.pk, receiver.pk)
    giver, receiver = locked[giver.pk], locked[receiver.pk]
    if Kudos.objects.filter(match=match, giver=giver).exists():
        raise Conflict("already_given", _("You have already left your words after this match."))
    said = utter(speaker=giver, listener=receiver, text=text, most=LONGEST, phrases=PHRASES)
    # A block stops the words but not the points: Authority is public, and would tell of it.
    kudos = Kudos.objects.create(
        match=match,
        giver=giver,
        receiver=receiver,
        pair="{} {}".format(*sorted((giver.pk, receiver.pk))),
        carries_points=would_carry_points(giver, receiver),
        **vars(said),
    )
    if said.delivered:
        facts = {"kudos": kudos.pk}
        outbox.post(
            outbox.Draft(
                player=receiver, kind=NoticeKind.KUDOS, writer="afterword.kudos", facts=facts
            )
        )
    presence.announce()
    return kudos


def is_repeat(*, match: Match, giver: Player, text: str) -> bool:
    """Whether these are the words already given, as a second tab sends them."""
    given = Kudos.objects.filter(match=match, giver=giver).first()
    return given is not None and given.text.split() == text.split()


def kudos_for(player: Player) -> QuerySet[Kudos]:
    """The words that this player gave, and those that reached them."""
    theirs = Q(giver=player) | Q(receiver=player, delivered=True)
    return Kudos.objects.filter(theirs).exclude(giver=None).select_related("giver", "receiver")


def mark_seen(*, match: Match, player: Player) -> None:
    Kudos.objects.filter(match=match, receiver=player).update(seen=True)


def set_hidden(*, match: Match, player: Player, hidden: bool) -> None:
    """Only the receiver's own pages change: the points stay, and the giver is not told."""
    if not kudos_for(player).filter(match=match, receiver=player).update(hidden=hidden, seen=True):
        raise NotFound(_("No words were left for you after this match."))


def hide_reported(*, match: Match, reporter: Player) -> None:
    Kudos.objects.filter(match=match, receiver=reporter).update(hidden=True, seen=True)


def set_revoked(*, match: Match, giver: Player | None, revoked: bool) -> None:
    """Takes away or gives back the points of both. `giver` is None if they have left the club."""
    Kudos.objects.filter(match=match, giver=giver).update(revoked=revoked)
