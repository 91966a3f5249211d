"""What an owner can do. A way of sending mail, or a bucket, is kept only once it has worked."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO

from django.core.management import CommandError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Player
from ginclub.errors import Conflict
from ginclub.notices.channels.mail import probe
from ginclub.operations.backups import history, offsite
from ginclub.operations.backups.bucket import Bucket, BucketFailed, advice_on
from ginclub.setup.models import Change
from ginclub.state import keys
from ginclub.state.config import WAYS_OF_MAIL, Config, choose, stored_choices
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import wake

logger = logging.getLogger(__name__)

TESTS = Rate("test_mails", 30, 3600, gettext_lazy("You can send %(most)d tests an hour."))
COPIES = Rate("copies", 30, 3600, gettext_lazy("You can make %(most)d backups an hour."))


def log(owner: Player, kind: str, detail: str = "") -> None:
    Change.objects.create(by=owner, kind=kind, detail=detail)


@transaction.atomic
def change(*, owner: Player, kind: str, choices: Mapping[str, str], detail: str = "") -> None:
    if changed := choose(choices):
        log(owner, kind, detail)
        logger.warning("The owner with the id %s has changed %s", owner.pk, ", ".join(changed))


def _without_mail() -> dict[str, str]:
    """No password stays behind for a way that is no longer used."""
    names = [name for name in stored_choices() if name.startswith("ANYMAIL_")]
    return dict.fromkeys([*WAYS_OF_MAIL, *names], "")


def try_mail(*, owner: Player, to: str, choices: Mapping[str, str], detail: str = "") -> str:
    """Sends a test under these choices, and keeps them. Returns the server's answer."""
    TESTS.spend(owner.pk)
    if choices.keys() & WAYS_OF_MAIL:
        choices = {**_without_mail(), **choices}
    tried = {name: text for name, text in {**stored_choices(), **choices}.items() if text}
    answer = probe.send_test(to=to, under=Config(tried))
    change(owner=owner, kind=Change.Kind.MAIL, choices=choices, detail=detail)
    probe.resume_mail()
    return answer


def turn_mail_off(*, owner: Player) -> None:
    choices = _without_mail() | {"GINCLUB_MAIL_FROM": "", "GINCLUB_MAILS_A_DAY": ""}
    change(owner=owner, kind=Change.Kind.NO_MAIL, choices=choices)


@transaction.atomic
def use_key(*, owner: Player, public_key: str) -> None:
    change(owner=owner, kind=Change.Kind.KEY, choices={"GINCLUB_BACKUP_KEY": public_key})
    keys.forget(*history.GOOD_FOR, history.TRIED)  # the key to those copies is most likely lost
    wake("ginclub.operations.tasks.back_up")


def use_bucket(*, owner: Player, bucket: Bucket, days_kept: int) -> None:
    """It is kept before the first copy is made, so that a club restored from that has it too."""
    with _explained():
        bucket.probe()
    choices = {"GINCLUB_BACKUP_URL": bucket.url, "GINCLUB_BACKUPS_KEPT": str(days_kept)}
    change(owner=owner, kind=Change.Kind.BUCKET, choices=choices, detail=bucket.address)
    back_up_now(owner=owner, bucket=bucket)


def back_up_now(*, owner: Player, bucket: Bucket) -> None:
    COPIES.spend(owner.pk)
    with _explained():
        offsite.send_copy(bucket)


@transaction.atomic
def drop_bucket(*, owner: Player) -> None:
    change(owner=owner, kind=Change.Kind.NO_BUCKET, choices={"GINCLUB_BACKUP_URL": ""})
    keys.forget(history.FAILURE)


def write_download(*, owner: Player, into: IO[bytes]) -> None:
    COPIES.spend(owner.pk)
    with _explained():
        offsite.write_copy(into)
    history.note(history.CARRIED_OFF)
    log(owner, Change.Kind.DOWNLOAD)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BucketFailed as error:
        said = _("The storage’s answer: “%s”.") % error.answer
        raise Conflict("bucket_failed", f"{advice_on(error.answer)} {said}".strip()) from None
    except (CommandError, OSError) as error:
        raise Conflict("backup_failed", _("The backup has failed: %s") % error) from None
