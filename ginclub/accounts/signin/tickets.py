"""Tickets: the one-time links and printed slips by which an admin lets a member in."""

import secrets

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.signals import helped_in
from ginclub.accounts.signin import addresses, helped
from ginclub.errors import Forbidden, Malformed, NotFound
from ginclub.state.rate_limits import Rate
from ginclub.text.cleaning import check_storable

CODE_LENGTH = 8
MOST_GUESSES = 5
CODES_TRIED = Rate(
    "slips", 100, 600, gettext_lazy("One network may try %(most)d codes in ten minutes.")
)


def unused() -> QuerySet[Ticket]:
    return Ticket.objects.filter(used_at=None, ends_at__gt=timezone.now())


def new_ticket(
    *, player: Player, made_by: Player | None, form: str, address: str = "", is_help: bool = False
) -> Ticket:
    """Not yet saved."""
    digits = f"{secrets.randbelow(10**CODE_LENGTH):0{CODE_LENGTH}}"
    return Ticket(
        player=player,
        made_by=made_by,
        form=form,
        address=address,
        is_help=is_help,
        code=digits if form == Ticket.Form.SLIP else "",
        ends_at=timezone.now() + Ticket.LIFE,
    )


def end_welcomes(player: Player) -> None:
    """From the first sign-in on, the account has things in it that only help may open."""
    unused().filter(player=player, is_help=False).update(ends_at=timezone.now())


def check_may_be_helped(player: Player) -> None:
    if player.is_admin or player.is_moderator:
        raise Forbidden("staff", _("An admin’s help does not work on an admin or a moderator."))


def ticket_with_code(*, name: str, code: str, network: str) -> Ticket:
    """Call it outside a transaction, or a wrong guess would be forgotten."""
    check_storable(name)
    digits = "".join(filter(str.isdigit, code))
    if len(digits) != CODE_LENGTH:
        raise Malformed("bad_code", _("The code on a slip has eight digits."))
    CODES_TRIED.spend(network)
    slips = unused().filter(player=Player.objects.named(name), form=Ticket.Form.SLIP)
    # Counted first, so that guesses made at once are counted too.
    if slips.filter(guesses__lt=MOST_GUESSES).update(guesses=F("guesses") + 1):
        for slip in slips:
            if constant_time_compare(slip.code, digits):
                return slip
    raise Malformed(
        "wrong_code",
        _(
            "That name and code do not match. Type both exactly as the slip has them, or scan it. "
            "A code works once, for 14 days and five attempts."
        ),
    )


@transaction.atomic
def use_ticket(*, ticket: Ticket) -> Player:
    """The member whom to sign in."""
    now = timezone.now()
    player = Player.objects.select_for_update(no_key=True).filter(pk=ticket.player_id).first()
    if not player or not unused().filter(pk=ticket.pk).update(used_at=now):
        raise NotFound(_("This link no longer works"))
    if not ticket.is_welcome_mail:
        check_may_be_helped(player)  # they may have been appointed since
    if ticket.is_help:
        player.helped_at, player.help_shown_until = now, now + helped.CAUTION
        player.save(update_fields=["helped_at", "help_shown_until"])
        if ticket.made_by:
            helped_in.send(None, admin=ticket.made_by, member=player)
    if ticket.address:
        addresses.confirm(player=player, address=ticket.address)
    return player


def forget_old() -> None:
    Ticket.objects.filter(ends_at__lt=timezone.now() - helped.CAUTION).delete()
