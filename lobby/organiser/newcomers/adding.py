"""Making members of a list's rows, each with a welcome mail or a slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin.tickets import new_ticket
from ginclub.notices.channels.mail.account_mail import send_welcome_mail
from ginclub.notices.messages import Message
from ginclub.state.identity import club_name
from lobby.organiser.newcomers.checking import Status, Verdict, check_rows
from lobby.organiser.newcomers.columns import Row

BATCH = 25  # in one transaction, for which a move may have to wait


def add_members(
    *, admin: Player | None, verdicts: Sequence[Verdict], language: str = ""
) -> Iterator[Verdict]:
    """Adds the new rows as it is iterated, and gives what became of every row.

    `admin` is None at a shell. Stopped halfway, it can be run again with the same list.
    A `language` other than the club's becomes the newcomers' own.
    """
    if admin:
        check_admin(admin)
    language = "" if language == settings.LANGUAGE_CODE else language
    began = timezone.now()  # names the log's one line for the whole list
    for start in range(0, len(verdicts), BATCH):
        with transaction.atomic():
            batch = [_add(admin, one, language) for one in verdicts[start : start + BATCH]]
            if added := sum(verdict.status is Status.NEW for verdict in batch):
                admin_acted.send(None, admin=admin, kind="members_added", count=added, at=began)
        yield from batch


def _add(admin: Player | None, verdict: Verdict, language: str) -> Verdict:
    if verdict.status is not Status.NEW:
        return verdict
    address = verdict.email or ""
    try:
        player = create_member(name=verdict.name, email=address, language=language)
    except IntegrityError:  # taken since the list was checked, perhaps by the same list
        [again] = check_rows([Row(verdict.row, verdict.name, address)])
        taken = replace(again, status=Status.REFUSED, error=_("This name or address is taken."))
        return taken if again.status is Status.NEW else again
    form = Ticket.Form.MAIL if address else Ticket.Form.SLIP
    ticket = new_ticket(player=player, made_by=admin, form=form, address=address)
    ticket.save()
    if address:
        mail_welcome(ticket)
    return verdict


@transaction.atomic
def create_member(*, name: str, email: str, language: str = "", **roles: bool) -> Player:
    """Whoever adds a member vouches for the address, so it counts as confirmed."""
    player = Player(name=name, email=email, language=language, **roles)
    player.set_unusable_password()
    player.save()
    if email:
        EmailAddress.objects.create(user=player, email=email, primary=True, verified=True)
    return player


def mail_welcome(ticket: Ticket) -> None:
    with translation.override(ticket.player.spoken_language):
        message = Message(
            subject=_("Welcome to %s") % club_name(),
            lines=[
                _("Hello, %(name)s!") % {"name": ticket.player.name},
                _(
                    "Your organiser has made you a member. Here you can play gin rummy with your "
                    "clubmates, a move whenever it suits you."
                ),
                _("The button signs you in, with no password. It works once, and for 14 days."),
            ],
            path=ticket.get_absolute_url(),
            button=_("Enter the club"),
        )
        send_welcome_mail(address=ticket.address, player=ticket.player, message=message)
