"""Making members of a list's rows, each with a welcome mail or a slip."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted, members_added
from ginclub.accounts.signin.tickets import new_ticket
from ginclub.db.locks import take_lock
from ginclub.state.config import config
from lobby.organiser import welcomes
from lobby.organiser.models import ListedName
from lobby.organiser.newcomers.checking import Row, Status, check_rows

BATCH = 50  # in one transaction, for which a move may have to wait
PAUSE = 0.005  # seconds between batches: a writer in another process only polls for its turn


def add_members(*, admin: Player | None, rows: Sequence[Row], language: str = "") -> Iterator[Row]:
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
            batch = _add(admin, rows[start : start + BATCH], language)
            if added := sum(row.status is Status.NEW for row in batch):
                admin_acted.send(None, admin=admin, kind="members_added", count=added, at=began)
        yield from batch
        time.sleep(PAUSE)


def _add(admin: Player | None, rows: Sequence[Row], language: str) -> list[Row]:
    """A name or an address may have been taken since it was checked, perhaps by the same list."""
    try:
        _insert(admin, [row for row in rows if row.status is Status.NEW], language)
    except IntegrityError:
        if len(rows) > 1:
            return [done for row in rows for done in _add(admin, [row], language)]
        [again] = check_rows(rows)
        taken = replace(again, status=Status.REFUSED, error=_("This name or address is taken."))
        return [taken if again.status is Status.NEW else again]
    return list(rows)


@transaction.atomic
def _insert(admin: Player | None, rows: list[Row], language: str) -> None:
    players = [Player(name=row.name, email=row.email, language=language) for row in rows]
    create_members(players)
    ListedName.objects.bulk_create(
        ListedName(player=player, name=row.listed_as, key=key)
        for player, row in zip(players, rows, strict=True)
        if row.listed_as and (key := names.key_of(row.listed_as)) != player.name_key
    )
    mailed = [player for player in players if player.email] if welcomes.mail_is_set_up() else []
    welcomes.welcome(admin=admin, members=mailed)
    Ticket.objects.bulk_create(
        new_ticket(player=player, made_by=admin, form=Ticket.Form.SLIP)
        for player in players
        if player not in mailed
    )


def create_members(players: list[Player]) -> None:
    """Whoever adds a member vouches for the address, so it counts as confirmed."""
    no_password = make_password(None)
    for player in players:
        player.name_key, player.password = names.key_of(player.name), no_password
    Player.objects.bulk_create(players)
    with_mail = [player for player in players if player.email]
    EmailAddress.objects.bulk_create(
        EmailAddress(user=player, email=player.email, primary=True, verified=True)
        for player in with_mail
    )
    members_added.send(None, players=with_mail)
