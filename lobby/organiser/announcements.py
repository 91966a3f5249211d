"""The one announcement that is pinned in every member's lobby."""

import time

from django.db import transaction
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import Quarantine
from ginclub.text.cleaning import clean_words
from lobby.organiser.models import Announcement

LONGEST = 2000
STEP = 50  # readers in one transaction, for which a move may have to wait
PAUSE = 0.02  # seconds between steps: a writer in another process only polls for its turn
SENDINGS = Rate(
    "announcements",
    10,
    86400,
    gettext_lazy(
        "The club sends out at most %(most)d announcements a day. This one can be pinned."
    ),
)
_PINNED = Announcement.objects.filter(is_pinned=True)
_UNFINISHED = Announcement.objects.exclude(posted_up_to=None)
quarantine = Quarantine("announcement", for_admins=True)


def pinned() -> Announcement | None:
    return next(iter(_PINNED[:1]), None)  # `first` copies the query twice, for every lobby


@transaction.atomic
def announce(*, admin: Player, text: str, notify: bool = False) -> Announcement:
    """It takes the place of the last one, whose notices still go out."""
    check_admin(admin)
    text = clean_words(text, most=LONGEST)
    _PINNED.update(is_pinned=False)
    announcement = Announcement.objects.create(
        author=admin, text=text, posted_up_to=0 if notify else None
    )
    admin_acted.send(None, admin=admin, kind="announced")
    if notify:
        SENDINGS.spend("club")
        _post_a_step(announcement.pk)
    return announcement


def post_the_rest() -> None:
    """A step at a time, so that it can be killed anywhere, and run twice at once."""
    for pk in list(_UNFINISHED.exclude(pk__in=quarantine.ids()).values_list("pk", flat=True)):
        with quarantine.skip_on_error(pk):
            while _post_a_step(pk):
                time.sleep(PAUSE)


@transaction.atomic
def _post_a_step(pk: int) -> bool:
    """Whether any readers are left."""
    announcement = _UNFINISHED.select_for_update().filter(pk=pk).first()
    if announcement is None:
        return False
    later = Player.objects.members().filter(banned_at=None, pk__gt=announcement.posted_up_to or 0)
    readers = list(later.order_by("pk")[:STEP])
    outbox.post(*(_draft(announcement, reader) for reader in readers))
    announcement.posted_up_to = readers[-1].pk if len(readers) == STEP else None
    announcement.save(update_fields=["posted_up_to"])
    return announcement.posted_up_to is not None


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
    if _PINNED.update(is_pinned=False, is_withdrawn=True, posted_up_to=None):
        admin_acted.send(None, admin=admin, kind="unpinned")
