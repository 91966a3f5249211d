"""Making members of a list's rows, each with a welcome mail or a slip."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin.tickets import new_ticket
from ginclub.db.locks import take_lock
from ginclub.state.config import config
from lobby.organiser import welcomes
from lobby.organiser.models import ListedName
from lobby.organiser.newcomers.checking import CheckedRow, Row, Status, check_rows

BATCH = 15  # in one transaction, for which a move may have to wait
PAUSE = 0.005  # seconds between batches: a writer in another process only polls for its turn


def add_members(
    *, admin: Player | None, rows: Sequence[CheckedRow], language: str = ""
) -> Iterator[CheckedRow]:
    """Adds the new rows as it is iterated, and gives what became of every row.

    `admin` is None at a shell. Stopped halfway, it can be run again with the same list.
    A `language` other than the club's becomes the newcomers' own.
    """
    if admin:
        check_admin(admin)
    language = "" if language == config.LANGUAGE_CODE else language
    began = timezone.now()  # names the log's one line for the whole list
    for start in range(0, len(rows), BATCH):
        with transaction.atomic():
            take_lock("newcomers")  # two lists in opposite orders would each wait for the other
            batch = [_add(admin, row, language) for row in rows[start : start + BATCH]]
            if added := sum(row.status is Status.NEW for row in batch):
                admin_acted.send(None, admin=admin, kind="members_added", count=added, at=began)
        yield from batch
        time.sleep(PAUSE)


def _add(admin: Player | None, row: CheckedRow, language: str) -> CheckedRow:
    if row.status is not Status.NEW:
        return row
    try:
        player = create_member(name=row.name, email=row.email or "", language=language)
    except IntegrityError:  # taken since the list was checked, perhaps by the same list
        [again] = check_rows([Row(row.row, row.name, row.email or "")])
        taken = replace(again, status=Status.REFUSED, error=_("This name or address is taken."))
        return taken if again.status is Status.NEW else again
    if row.listed_as and (key := names.key_of(row.listed_as)) != player.name_key:
        ListedName.objects.create(player=player, name=row.listed_as, key=key)
    if row.email and welcomes.mail_is_set_up():
        welcomes.welcome(admin=admin, member=player)
    else:
        new_ticket(player=player, made_by=admin, form=Ticket.Form.SLIP).save()
    return row


@transaction.atomic
def create_member(*, name: str, email: str, language: str = "", **roles: bool) -> Player:
    """Whoever adds a member vouches for the address, so it counts as confirmed."""
    player = Player(name=name, email=email, language=language, **roles)
    player.set_unusable_password()
    player.save()
    if email:
        EmailAddress.objects.create(user=player, email=email, primary=True, verified=True)
    return player
