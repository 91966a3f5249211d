"""The one announcement that is pinned in every member's lobby."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state.rate_limits import Rate
from ginclub.text.cleaning import clean_words
from lobby.organiser.models import Announcement

LONGEST = 2000
SENDINGS = Rate(
    "announcements",
    10,
    86400,
    gettext_lazy(
        "The club sends out at most %(most)d announcements a day. This one can be pinned."
    ),
)
_PINNED = Announcement.objects.filter(is_pinned=True)


def pinned() -> Announcement | None:
    return _PINNED.first()


@transaction.atomic
def announce(*, admin: Player, text: str, notify: bool = False) -> Announcement:
    """It takes the place of the last one, whose notices still go out."""
    check_admin(admin)
    text = clean_words(text, most=LONGEST)
    _PINNED.update(is_pinned=False)
    announcement = Announcement.objects.create(author=admin, text=text)
    admin_acted.send(None, admin=admin, kind="announced")
    if notify:
        SENDINGS.spend("club")
        readers = Player.objects.members().filter(banned_at=None)
        outbox.post(*(_draft(announcement, reader) for reader in readers))
    return announcement


def _draft(announcement: Announcement, reader: Player) -> outbox.Draft:
    return outbox.Draft(
        player=reader,
        kind=NoticeKind.ANNOUNCEMENT,
        writer="organiser.announcement",
        facts={"id": announcement.pk},
        topic=announcement.topic,
    )


@transaction.atomic
def unpin(*, admin: Player) -> None:
    """Its notices that have not yet gone out are withdrawn."""
    check_admin(admin)
    if announcement := pinned():
        _PINNED.update(is_pinned=False)
        outbox.cancel(announcement.topic)
        admin_acted.send(None, admin=admin, kind="unpinned")
