"""The mail that lets a newcomer in. In a club with no mail it waits for the organiser."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin import tickets
from ginclub.db.locks import take_lock
from ginclub.errors import Conflict
from ginclub.notices.channels.mail.account_mail import post_mails, welcome_mail
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, StoppedAddress
from ginclub.state.config import config
from ginclub.state.identity import club_name
from lobby.organiser.roster import plain_newcomers

BATCH = 25  # in one transaction, for which a move may have to wait


def mail_is_set_up() -> bool:
    """A trial's mailbox does not count: no newcomer can read it."""
    return not config.GINCLUB_LOCAL_MAIL


def no_mail() -> Conflict:
    return Conflict("no_mail", _("This club sends no mail yet. Hand out slips instead."))


def welcome(*, admin: Player | None, members: list[Player]) -> None:
    links = Ticket.objects.bulk_create(
        tickets.new_ticket(player=one, made_by=admin, form=Ticket.Form.MAIL, address=one.email)
        for one in members
    )
    post_mails([_mail(ticket.player, ticket) for ticket in links])


def _mail(member: Player, ticket: Ticket) -> Notice:
    with speaking_to(member):
        message = Message(
            subject=_("Welcome to %s") % club_name(),
            lines=[
                _("Hello, %(name)s!") % {"name": member.name},
                _(
                    "Your organiser has made you a member. Here you can play gin rummy with your "
                    "clubmates, a move whenever it suits you."
                ),
                _("The button signs you in, with no password. It works once, and for 14 days."),
            ],
            path=ticket.get_absolute_url(),
            button=_("Enter the club"),
        )
        return welcome_mail(address=ticket.address, player=member, message=message)


def unwelcomed() -> QuerySet[Player]:
    """Newcomers whom mail can reach, and who have none with a link that still works."""
    return plain_newcomers().filter(
        Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)),
        ~Exists(tickets.unused().filter(player=OuterRef("pk"), form=Ticket.Form.MAIL)),
        ~Exists(StoppedAddress.objects.filter(address=OuterRef("email"))),
        banned_at=None,
    )


def send_welcomes(*, admin: Player) -> int:
    """How many were posted. Stopped halfway or run twice at once, it welcomes nobody twice."""
    check_admin(admin)
    if not mail_is_set_up():
        raise no_mail()
    began, sent = timezone.now(), 0
    ids = list(unwelcomed().values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            take_lock("newcomers")
            batch = list(unwelcomed().filter(pk__in=ids[start : start + BATCH]))
            welcome(admin=admin, members=batch)
            if batch:
                admin_acted.send(
                    None, admin=admin, kind="welcomes_sent", count=len(batch), at=began
                )
        sent += len(batch)
    return sent
