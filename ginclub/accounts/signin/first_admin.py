"""The one-time link that makes a club's first admin. `serve` prints it while there is none."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player, new_ticket_secret
from ginclub.errors import NotFound
from ginclub.models import Key
from ginclub.state import keys

_KEY = "first_admin"


def first_admin_path() -> str | None:
    if Player.objects.filter(is_admin=True).exists():
        return None
    return reverse("first_admin", args=[keys.kept(_KEY, new_ticket_secret)])


def check_link(secret: str) -> None:
    key = Key.objects.filter(name=_KEY).first()
    fits = key and constant_time_compare(key.value, secret)
    if not fits or Player.objects.filter(is_admin=True).exists():
        raise _spent()


@transaction.atomic
def make_first_admin(*, player: Player, secret: str) -> None:
    check_link(secret)
    if not Key.objects.filter(name=_KEY, value=secret).delete()[0]:
        raise _spent()
    player.is_admin = True
    player.save(update_fields=["is_admin"])


def _spent() -> NotFound:
    return NotFound(_("This link is wrong, or the club already has its first admin."))
