"""Where a backup is restored from: a file or a bucket, encrypted or not."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from getpass import getpass
from pathlib import Path, PurePosixPath
from typing import IO

from django.core.management import CommandError

from ginclub.operations.backups import encryption, offsite
from ginclub.operations.backups.archive import Damaged
from ginclub.operations.backups.bucket import Bucket
from ginclub.settings.environment import env


@contextmanager
def open_backup(source: str, key: str) -> Iterator[IO[bytes]]:
    """The backup, decrypted. `key` is the secret key or its file, and is asked for if need be."""
    try:
        with _fetched(source) as file:
            if encryption.is_encrypted(file):
                with offsite.scratch_file() as plain:
                    encryption.decrypt(file, plain, _read_key(key))
                    yield plain
            elif source.startswith("s3://"):  # anyone who can write there could have made it
                raise Damaged("it is not encrypted")
            else:
                yield file
    except OSError as error:
        what = error.filename or "The backup"
        raise CommandError(f"{what} cannot be read: {error.strerror or error}.") from error


def _read_key(key: str) -> str:
    key = key or _ask("The key of the backups", "The backup is encrypted. Add --key KEY.")
    path = Path(key).expanduser()
    if path.is_file():
        return encryption.read_key(path.read_text(errors="replace"))
    if not encryption.looks_like_a_key(key):
        raise CommandError("The key is mistyped, or its file does not exist. Nothing was changed.")
    return encryption.read_key(key)


@contextmanager
def _fetched(source: str) -> Iterator[IO[bytes]]:
    if not source.startswith("s3://"):
        with Path(source).expanduser().open("rb") as file:
            yield file
        return
    bucket = _signed_in(Bucket.at(source))
    if bucket.folder.endswith(".age"):
        folder, _, name = bucket.folder.rpartition("/")
        bucket = replace(bucket, folder=folder)
    elif names := [name for name in bucket.names() if offsite.NAME.fullmatch(name)]:
        *older, name = names
        if older:
            earlier = replace(bucket, folder=str(PurePosixPath(bucket.folder, older[-1])))
            print(f"The copy before the newest is '{earlier.address}'", file=sys.stderr)
    else:
        folders = ", ".join(bucket.folders())
        hint = folders and f" Add one of its folders after the bucket's name: {folders}."
        raise CommandError(f"There is no backup in {bucket.address}.{hint} Nothing was changed.")
    print(f"Reading {PurePosixPath(bucket.name, bucket.folder, name)}", file=sys.stderr)
    with offsite.scratch_file() as file:
        bucket.download(name, file)
        yield file


def _signed_in(bucket: Bucket) -> Bucket:
    """What the address leaves out comes from the variables that S3's tools read, or is asked."""
    lack = "Write s3://KEY_ID:SECRET@BUCKET, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
    get = partial(env.str, default="")
    return replace(
        bucket,
        endpoint=bucket.endpoint or get("AWS_ENDPOINT_URL"),
        region=bucket.region or get("AWS_REGION"),
        key_id=bucket.key_id or get("AWS_ACCESS_KEY_ID") or _ask("The bucket's key ID", lack),
        secret=bucket.secret or get("AWS_SECRET_ACCESS_KEY") or _ask("Its secret key", lack),
    )


def _ask(question: str, otherwise: str) -> str:
    if not sys.stdin.isatty():
        raise CommandError(otherwise)
    return getpass(f"{question} (not shown as you type): ").strip()
