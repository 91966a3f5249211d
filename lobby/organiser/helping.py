"""Helping a member in. The admin may be their opponent, or the one they complained of."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.lookup import find_player, lock_players
from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted, helped_in
from ginclub.accounts.signin import addresses, policy, tickets
from ginclub.accounts.signin.helped import CAUTION
from ginclub.errors import Conflict, Malformed
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.state.rate_limits import Rate
from lobby.members.directory import in_order
from lobby.organiser import welcomes
from lobby.organiser.roster import newcomers, plain_newcomers

MOST_SLIPS = 100
MAILS = Rate(
    "help_mails", 10, 3600, gettext_lazy("A member can be sent %(most)d such links an hour.")
)
_LOGGED_AS: dict[str, str] = {
    Ticket.Form.LINK: "link_made",
    Ticket.Form.SLIP: "slip_made",
    Ticket.Form.MAIL: "address_offered",
}


@transaction.atomic
def help_in(*, admin: Player, name: str, form: str) -> Ticket:
    """A link or a slip, in place of any that is still unused."""
    member = _member_to_help(admin, name)
    return _issue(admin, member, form, is_help=not newcomers().filter(pk=member.pk).exists())


@transaction.atomic
def offer_address(*, admin: Player, name: str, email: str) -> Ticket | None:
    """Mails a link that signs the member in, and only then makes this their address.

    In a club with no mail a newcomer gets the address at once, as from a list, and no link.
    """
    member, address = _member_to_help(admin, name), addresses.canonical(email)
    try:
        addresses.validate_address(address)
    except ValidationError:
        raise Malformed("bad_address", _("This is not a mail address.")) from None
    is_theirs = address == member.email and addresses.is_confirmed(member)
    if not is_theirs and addresses.is_taken(address):
        raise Conflict("email_taken", _("Another member already has this address."))
    is_newcomer = newcomers().filter(pk=member.pk).exists()
    if address != member.email:
        if is_newcomer or member.address_is_untried:  # only a list has vouched for the old one
            EmailAddress.objects.filter(user=member).update(verified=False)
        addresses.drop_unconfirmed(player=member)
    if is_newcomer and not welcomes.mail_is_set_up():
        tickets.unused().filter(player=member, form=Ticket.Form.MAIL).update(ends_at=timezone.now())
        addresses.confirm(player=member, address=address)
        admin_acted.send(None, admin=admin, kind="address_offered", subject=member)
        return None
    if not policy.club_sends_mail():
        raise welcomes.no_mail()
    MAILS.spend(member.pk)
    ticket = _issue(admin, member, Ticket.Form.MAIL, address=address, is_help=not is_theirs)
    with speaking_to(member):
        lines = [
            _("The admin %(admin)s has sent this link for the member %(name)s.")
            % {"admin": admin.name, "name": member.name},
            _("It signs you in and confirms this address. It works once, and for 14 days."),
            _("If that is not you, ignore this mail: no more will follow."),
        ]
        path, button = ticket.get_absolute_url(), _("Enter the club")
        message = Message(_("Your link to the club"), lines, path, button)
        send_account_mail(address=address, player=member, message=message)
    return ticket


@transaction.atomic
def remove_newcomer(*, admin: Player, name: str) -> None:
    """For a mistake in a list. Once a member has been in, the account is theirs alone."""
    check_admin(admin)
    member = find_player(name)
    if not plain_newcomers().filter(pk=member.pk).exists():
        message = _("Only an account that has never been used, and has no role, can be removed.")
        raise Conflict("in_use", message)
    erase(pk=member.pk, last_login=None)
    admin_acted.send(None, admin=admin, kind="member_removed")


def lacking_slips() -> QuerySet[Player]:
    slips = tickets.unused().filter(player=OuterRef("pk"), form=Ticket.Form.SLIP)
    return plain_newcomers().filter(~Exists(slips))


def make_missing_slips(*, admin: Player) -> list[Ticket]:
    """For the first `MOST_SLIPS` newcomers who have none, whether or not they have mail."""
    check_admin(admin)
    members = in_order(lacking_slips())[:MOST_SLIPS]
    return [help_in(admin=admin, name=one.name, form=Ticket.Form.SLIP) for one in members]


def in_the_hands_of(admin: Player) -> QuerySet[Ticket]:
    """The links and slips that an admin may see. Another's help would pass under the wrong name."""
    check_admin(admin)
    shown = tickets.unused().filter(Q(made_by=admin) | Q(is_help=False))
    shown = shown.filter(player__is_admin=False, player__is_moderator=False)
    shown = shown.exclude(form=Ticket.Form.MAIL).select_related("player")
    return shown.order_by("player__name", "pk")


def recent_help(member: Player) -> list[Ticket]:
    """What their lobby tells them of."""
    now = timezone.now()
    if not member.help_shown_until or member.help_shown_until <= now:
        return []
    recent = Q(made_at__gt=now - CAUTION) | Q(used_at__gt=now - CAUTION)
    return list(help_given_to(member).filter(recent))


def help_given_to(member: Player) -> QuerySet[Ticket]:
    given = Ticket.objects.filter(player=member, is_help=True)
    return given.select_related("made_by").order_by("-pk")


def _member_to_help(admin: Player, name: str) -> Player:
    check_admin(admin)
    [member] = lock_players(find_player(name).pk).values()
    tickets.check_may_be_helped(member)
    return member


def _issue(admin: Player, member: Player, form: str, *, is_help: bool, address: str = "") -> Ticket:
    now = timezone.now()
    earlier = tickets.unused().filter(player=member)
    is_mail = Q(form=Ticket.Form.MAIL)
    earlier.filter(is_mail if address else ~is_mail).update(ends_at=now)
    ticket = tickets.new_ticket(
        player=member, made_by=admin, form=form, address=address, is_help=is_help
    )
    ticket.save()
    admin_acted.send(None, admin=admin, kind=_LOGGED_AS[form], subject=member)
    if is_help:
        member.help_shown_until = now + CAUTION
        member.save(update_fields=["help_shown_until"])
        helped_in.send(None, admin=admin, member=member)
        if member.last_login and addresses.is_confirmed(member):
            _warn(admin, member)
    return ticket


def _warn(admin: Player, member: Player) -> None:
    with speaking_to(member):
        lines = [
            _("The admin %(admin)s has made a one-time way into the account of %(name)s.")
            % {"admin": admin.name, "name": member.name},
            _("If you did not ask for help, choose a new password and tell a moderator."),
        ]
        message = Message(_("An admin is helping you to sign in"), lines, "/", _("Open the club"))
        send_account_mail(address=member.email, player=member, message=message)
