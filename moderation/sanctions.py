"""Imposing and lifting sanctions. The apps below enforce the dates that this leaves on a player."""

from datetime import timedelta

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from games.play.moves import resign_everywhere
from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from ginclub.text.times import date_and_time
from lobby.invitations.offers import withdraw_all
from moderation import alerts
from moderation.models import Complaint, Sanction

Kind = Sanction.Kind
LENGTHS: dict[str, timedelta] = {Kind.MUTE: timedelta(days=7), Kind.SUSPEND: timedelta(days=30)}


def sanctions_of(player: Player) -> QuerySet[Sanction]:
    return Sanction.objects.filter(player=player).select_related("appeal")


def to_remind_of(player: Player) -> list[Sanction]:
    """Those in force, and a warning while it can still be appealed."""
    sanctions = [
        sanction
        for sanction in Sanction.objects.filter(player=player)
        if sanction.in_force or (sanction.kind == Kind.WARNING and sanction.may_appeal)
    ]
    # Beside a ban, what a lesser sanction still allows would be untrue.
    return [sanction for sanction in sanctions if sanction.kind == Kind.BAN] or sanctions


def revocations_of(player: Player) -> QuerySet[Complaint]:
    """Upheld complaints that cost the player a kudos, where no sanction tells them why."""
    revoking = Complaint.objects.filter(accused=player, kudos_revoked=True, sanction=None)
    return revoking.only("reason", "decided_at").order_by("-decided_at", "pk")


def find_sanction(sanction_id: str, player: Player) -> Sanction:
    sanction = sanctions_of(player).filter(pk=sanction_id).first()
    if sanction is None:
        raise NotFound
    return sanction


def impose(complaint: Complaint, kind: str) -> None:
    """The caller holds the lock on the accused."""
    player, now = complaint.accused, timezone.now()
    assert player
    sanction = Sanction.objects.create(
        complaint=complaint,
        player=player,
        kind=kind,
        category=complaint.reason,
        imposed_at=now,
        until=now + LENGTHS[kind] if kind in LENGTHS else None,
    )
    _write_dates(player)
    if kind == Kind.BAN:
        withdraw_all(player=player)
        resign_everywhere(player=player)
        AuthToken.objects.filter(user=player).delete()  # the browser stays in, for the appeal
    alerts.tell([player], "sanction", sanction)


def lift(sanction: Sanction) -> None:
    sanction.lifted_at = timezone.now()
    sanction.save(update_fields=["lifted_at"])
    _write_dates(sanction.player)


def _write_dates(player: Player) -> None:
    """From all that stand, so that lifting one sanction leaves the others in force."""
    dates = Sanction.objects.filter(player=player, lifted_at=None).aggregate(
        muted_until=Max("until", filter=Q(kind=Kind.MUTE)),
        suspended_until=Max("until", filter=Q(kind=Kind.SUSPEND)),
        banned_at=Min("imposed_at", filter=Q(kind=Kind.BAN)),
    )
    Player.objects.filter(pk=player.pk).update(**dates)


def effect_of(sanction: Sanction) -> str:
    """What it means for its player, and for how long."""
    effects: dict[str, str] = {
        Kind.WARNING: _("A warning restricts nothing, but moderators will see it in later cases."),
        Kind.MUTE: _("For 7 days, until %(time)s, you may use only the ready phrases."),
        Kind.SUSPEND: _(
            "For 30 days, until %(time)s, you cannot start a new match. Those under way go on."
        ),
        Kind.BAN: _(
            "You can no longer play in the club, with no end date. "
            "Your matches have been resigned and your API tokens ended."
        ),
    }
    return effects[sanction.kind] % {"time": sanction.until and date_and_time(sanction.until)}
