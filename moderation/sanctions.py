"""Imposing and lifting sanctions. The apps below enforce the dates that this leaves on a player."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from games.models import Match
from games.play.moves import resign_everywhere
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Conflict, Forbidden, Malformed, NotFound
from ginclub.sweeps import wake
from ginclub.text.cleaning import clean_words
from ginclub.text.times import date_and_time
from lobby.invitations.offers import withdraw_all
from lobby.members.directory import has_no_match
from moderation import alerts, log
from moderation.judges import check_judge
from moderation.models import APPEAL_WINDOW, LONGEST, Act, Complaint, Sanction

Kind = Sanction.Kind
LENGTHS: dict[str, timedelta] = {Kind.MUTE: timedelta(days=7), Kind.SUSPEND: timedelta(days=30)}
RESIGNED_AT_ONCE = 10  # in a ban's own transaction, for which a move may have to wait


def sanctions_of(player: Player) -> QuerySet[Sanction]:
    own = Sanction.objects.filter(player=player)
    return own.select_related("appeal", "complaint").defer("complaint__evidence")


def to_remind_of(player: Player) -> list[Sanction]:
    """Those in force, and a warning while it can still be appealed."""
    is_warned = player.warned_at and timezone.now() <= player.warned_at + APPEAL_WINDOW
    if not (is_warned or player.is_muted or player.is_suspended or player.is_banned):
        return []  # the lobby asks, and so spares nearly everyone a query
    sanctions = [
        sanction
        for sanction in Sanction.objects.filter(player=player)
        if sanction.in_force or (sanction.kind == Kind.WARNING and sanction.may_appeal)
    ]
    # Beside a ban, what a lesser sanction still allows would be untrue.
    return [sanction for sanction in sanctions if sanction.kind == Kind.BAN] or sanctions


def revocations_of(player: Player) -> QuerySet[Complaint]:
    """Upheld complaints that cost the player Authority, where no sanction tells them why."""
    costly = Complaint.objects.filter(accused=player, kudos_revoked=True, kudos_had_points=True)
    return costly.filter(sanction=None).only("reason", "decided_at").order_by("-decided_at", "pk")


def find_sanction(sanction_id: str, player: Player) -> Sanction:
    sanction = sanctions_of(player).filter(pk=sanction_id).first()
    if sanction is None:
        raise NotFound
    return sanction


def check_may_impose(judge: Player, kind: str) -> None:
    if kind == Kind.BAN and not judge.is_admin:
        raise Forbidden("not_an_admin", _("Only an admin may ban a player."))


def why_out_of_reach(player: Player, judge: Player) -> ClubError | None:
    """Why this judge cannot sanction this player with no complaint, if they cannot."""
    if player == judge:
        return Malformed("own_name", _("You cannot sanction yourself."))
    if player.is_admin or (player.is_moderator and not judge.is_admin):
        message = _("It takes a complaint, decided by someone else, to sanction this player.")
        return Forbidden("needs_a_complaint", message)
    if player.is_banned:
        return Conflict("already_banned", _("This player is already banned."))
    return None


@transaction.atomic
def sanction_player(
    *, player: Player, judge: Player, kind: str, category: str, reason: str
) -> Sanction:
    """With no complaint. The player reads `reason`, and may appeal against it."""
    check_judge(judge)
    check_may_impose(judge, kind)
    reason = clean_words(reason, most=LONGEST)
    player = lock_players(player.pk)[player.pk]
    if refusal := why_out_of_reach(player, judge):
        raise refusal
    log.record(Act.Kind.SANCTIONED, actor=judge, subject=player, sanction=kind)
    return impose(player, kind, category=category, judge=judge, reason=reason)


def impose(
    player: Player,
    kind: str,
    *,
    category: str,
    judge: Player,
    reason: str = "",
    complaint: Complaint | None = None,
) -> Sanction:
    """The caller holds the lock on the player."""
    now = timezone.now()
    sanction = Sanction(
        complaint=complaint,
        player=player,
        kind=kind,
        category=category,
        reason=reason,
        imposed_by=judge,
        imposed_at=now,
        until=now + LENGTHS[kind] if kind in LENGTHS else None,
    )
    put_in_force(sanction)
    return sanction


def put_in_force(sanction: Sanction) -> None:
    player = sanction.player
    sanction.save(force_insert=True)
    _store_dates(player)
    if sanction.kind == Kind.BAN:
        withdraw_all(player=player)
        resign_everywhere(player=player, most=RESIGNED_AT_ONCE)
        wake("moderation.tasks.finish_bans")
        AuthToken.objects.filter(user=player).delete()  # the browser stays in, for the appeal
    alerts.tell([player], "sanction", sanction)


def resign_for_the_banned() -> None:
    banned = Player.objects.exclude(banned_at=None)
    for player in banned.filter(~has_no_match(Match.objects.running())):
        resign_everywhere(player=player)


def lift(sanction: Sanction) -> None:
    sanction.lifted_at = timezone.now()
    sanction.save(update_fields=["lifted_at"])
    _store_dates(sanction.player)


def _store_dates(player: Player) -> None:
    """From all that stand, so that lifting one sanction leaves the others in force."""
    dates = Sanction.objects.filter(player=player, lifted_at=None).aggregate(
        warned_at=Max("imposed_at", filter=Q(kind=Kind.WARNING)),
        muted_until=Max("until", filter=Q(kind=Kind.MUTE)),
        suspended_until=Max("until", filter=Q(kind=Kind.SUSPEND)),
        banned_at=Min("imposed_at", filter=Q(kind=Kind.BAN)),
    )
    Player.objects.filter(pk=player.pk).update(**dates)
    player.refresh_from_db(fields=list(dates))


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
