"""The encrypted copies that leave the machine: each night for a bucket, or as a download."""

import re
import secrets
from datetime import datetime, timedelta
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from ginclub.db import data_folder
from ginclub.models import Key
from ginclub.operations.backups import encryption, history, scheduled
from ginclub.operations.backups.archive import verify_archive
from ginclub.operations.backups.bucket import Bucket, BucketFailed
from ginclub.operations.backups.taking import write_backup
from ginclub.state import keys
from ginclub.state.config import config

BETWEEN_TRIES = timedelta(hours=1)
DAYS_KEPT = 7  # by a club that keeps none on the machine
NAME = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)-\d{6}-(?P<club>\w+)\.ginclub\.age")


def chosen_bucket() -> Bucket | None:
    return Bucket.at(config.GINCLUB_BACKUP_URL) if config.GINCLUB_BACKUP_URL else None


def days_to_keep() -> int:
    return config.GINCLUB_BACKUPS_KEPT or DAYS_KEPT


def scratch_file() -> IO[bytes]:
    """It has no name, and lies in the data folder, since /tmp may be small."""
    data_folder.create()
    return TemporaryFile(dir=settings.GINCLUB_DATA)


def new_name() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S}-{_club_mark()}.ginclub.age"


def _club_mark() -> str:
    """So that a new club in the same bucket deletes none of the old one's copies."""
    return keys.kept("backup_mark", lambda: secrets.token_hex(3))


def write_copy(into: IO[bytes], *more_keys: str) -> None:
    if not config.GINCLUB_BACKUP_KEY:
        raise CommandError("There is no key for backups. Make one, or set GINCLUB_BACKUP_KEY.")
    with scratch_file() as plain:
        write_backup(plain, quiet=True)
        encryption.encrypt(plain, into, config.GINCLUB_BACKUP_KEY, *more_keys)


def send_copy(bucket: Bucket) -> None:
    """Older copies go only after this one has been read back."""
    try:
        _delete_old(bucket, newest=_send_and_read_back(bucket))
    except (CommandError, OSError) as error:
        keys.write(history.FAILURE, getattr(error, "answer", str(error)))
        raise
    history.note(history.SENT)
    keys.forget(history.FAILURE)


def _send_and_read_back(bucket: Bucket) -> str:
    # The club cannot open what it locks for the owner, so a key that it then forgets fits too.
    name, (secret, public) = new_name(), encryption.new_key()
    with scratch_file() as sealed:
        write_copy(sealed, public)
        bucket.upload(name, sealed)
    with scratch_file() as sealed, scratch_file() as plain:
        bucket.download(name, sealed)
        try:
            encryption.decrypt(sealed, plain, secret)
            verify_archive(plain)
        except CommandError:
            bucket.delete(name)  # or `restore` would take it for the newest
            raise BucketFailed("the copy that was read back is not the one that was sent") from None
    return name


def _delete_old(bucket: Bucket, *, newest: str) -> None:
    """Each day's last copy stays, so that many in one day push no earlier day out."""
    found = filter(None, map(NAME.fullmatch, bucket.names()))
    ours = {parts[0]: parts["day"] for parts in found if parts["club"] == _club_mark()}
    last_of_day = {day: name for name, day in ours.items()}
    kept = [*last_of_day.values()][-days_to_keep() :]
    for name in set(ours) - {*kept, newest}:
        bucket.delete(name)


def send_copy_if_due() -> None:
    bucket, sent_at = chosen_bucket(), history.moment(history.SENT)
    is_sent = sent_at and scheduled.night_of(sent_at) == scheduled.night_of(timezone.now())
    if bucket and not is_sent and _take_the_try():
        try:
            send_copy(bucket)
        except (CommandError, OSError):
            scheduled.report_failure(history.failure())


def _take_the_try() -> bool:
    """One worker tries, however many there are."""
    now = timezone.now()
    last = keys.kept(history.TRIED, (now - BETWEEN_TRIES).isoformat)
    if abs(now - datetime.fromisoformat(last)) < BETWEEN_TRIES:
        return False
    return bool(Key.objects.filter(name=history.TRIED, value=last).update(value=now.isoformat()))
