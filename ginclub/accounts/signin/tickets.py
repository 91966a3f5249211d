"""Tickets: one-time links and codes, by which an admin lets a member in, or they themselves do."""

import secrets

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.lookup import lock_players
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


def usable() -> QuerySet[Ticket]:
    return Ticket.objects.filter(used_at=None, ends_at__gt=timezone.now())


def unused() -> QuerySet[Ticket]:
    """Those that admins have made. No admin may see one that a member made."""
    return usable().exclude(form=Ticket.Form.OWN)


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
        code=digits if form in (Ticket.Form.SLIP, Ticket.Form.OWN) else "",
        ends_at=timezone.now() + (Ticket.OWN_LIFE if form == Ticket.Form.OWN else Ticket.LIFE),
    )


@transaction.atomic
def make_own(*, player: Player) -> Ticket:
    """To carry a sign-in to another browser. Asking again gives the same, while it works."""
    lock_players(player.pk)
    ticket = own_ticket(player) or new_ticket(player=player, made_by=None, form=Ticket.Form.OWN)
    ticket.ends_at = timezone.now() + Ticket.OWN_LIFE
    ticket.save()
    return ticket


def own_ticket(player: Player) -> Ticket | None:
    return usable().filter(player=player, form=Ticket.Form.OWN, guesses__lt=MOST_GUESSES).last()


def end_own(player: Player) -> None:
    """Whatever ends a sign-in must end its way into other browsers too."""
    Ticket.objects.filter(player=player, form=Ticket.Form.OWN).delete()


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
    slips = usable().filter(player=Player.objects.named(name)).exclude(code="")
    for slip in slips:
        # Counted first, so that guesses made at once are counted too.
        counted = slips.filter(pk=slip.pk, guesses__lt=MOST_GUESSES)
        if counted.update(guesses=F("guesses") + 1) and constant_time_compare(slip.code, digits):
            return slip
    raise Malformed(
        "wrong_code",
        _(
            "That name and code do not match. Type both exactly as the slip has them, or scan it. "
            "A code works once, and for five attempts: a slip’s for 14 days, and one from another "
            "browser for ten minutes."
        ),
    )


@transaction.atomic
def use_ticket(*, ticket: Ticket) -> Player:
    """The member whom to sign in."""
    now = timezone.now()
    [player] = lock_players(ticket.player_id).values()
    if not usable().filter(pk=ticket.pk).update(used_at=now):
        raise NotFound(_("This link no longer works"))
    if not (ticket.is_welcome_mail or ticket.form == Ticket.Form.OWN):
        check_may_be_helped(player)  # they may have been appointed since
    if ticket.is_help:
        player.helped_at, player.help_shown_until = now, now + helped.CAUTION
        player.save(update_fields=["helped_at", "help_shown_until"])
        if ticket.made_by:
            helped_in.send(None, admin=ticket.made_by, member=player)
    if ticket.address:
        addresses.confirm(player=player, address=ticket.address)
    elif player.email and not player.last_login:
        player.address_is_untried = True
        player.save(update_fields=["address_is_untried"])
    return player


def forget_old() -> None:
    Ticket.objects.filter(ends_at__lt=timezone.now() - helped.CAUTION).delete()
