"""A backup's file: a line that names the format, gzipped JSON lines, and a SHA-256 of the two."""

import gzip
import hashlib
import json
import os
import re
import secrets
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError

FORMAT = 1
LONGEST_LINE = 16 * 2**20
DRAFTS = ".ginclub-*.part"
ABANDONED_AFTER = 600
_FIRST_LINE = re.compile(rb"Gin Club backup, format (\d{1,6})\n")
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_GZIP = 16 + zlib.MAX_WBITS


class Damaged(CommandError):
    def __init__(self, how: str) -> None:
        super().__init__(f"The backup is damaged or incomplete: {how}. Nothing was changed.")


class FromNewerRelease(CommandError):
    def __init__(self) -> None:
        super().__init__("The backup was made by a newer release of Gin Club. Upgrade first.")


def write_archive(file: IO[bytes], lines: Iterable[Any]) -> None:
    checksum = hashlib.sha256()
    for chunk in _packed(lines):
        checksum.update(chunk)
        file.write(chunk)
    file.write(checksum.digest())


@contextmanager
def draft_of(path: Path) -> Iterator[IO[bytes]]:
    """A private file that replaces `path` once it is whole and on disk.

    On Linux it has no name until then, so that a kill leaves nothing. Elsewhere the next backup
    into this folder clears the draft away.
    """
    for left in path.parent.glob(DRAFTS):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_AFTER:
                left.unlink()
    draft = path.with_name(DRAFTS.replace("*", f"{path.name}.{secrets.token_hex(4)}"))
    try:
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        nameless = None
    try:
        with open(nameless or draft, "wb", opener=partial(os.open, mode=0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # With a descriptor named, Python follows the link to the file itself.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _packed(lines: Iterable[Any]) -> Iterator[bytes]:
    yield b"Gin Club backup, format %d\n" % FORMAT
    packer, encoder = zlib.compressobj(wbits=_GZIP), json.JSONEncoder(separators=(",", ":"))
    for line in lines:
        text = encoder.encode(line).encode() + b"\n"
        if len(text) > LONGEST_LINE:
            raise CommandError(f"A row is over {LONGEST_LINE} bytes, and could not be restored.")
        yield packer.compress(text)
    yield packer.flush()


def read_archive(file: IO[bytes]) -> Iterator[Any]:
    """The lines of a file whose checksum has been found right."""
    verify_archive(file)
    return _lines(file)


def verify_archive(file: IO[bytes]) -> None:
    """Leaves the file where its lines begin."""
    file.seek(0)
    first = _FIRST_LINE.fullmatch(file.readline(100))
    if not first:
        raise Damaged("it does not begin as a Gin Club backup does")
    if int(first[1]) > FORMAT:
        raise FromNewerRelease
    _compare_checksum(file)
    file.seek(first.end())


def _compare_checksum(file: IO[bytes]) -> None:
    left, checksum = file.seek(0, os.SEEK_END) - _CHECKSUM_SIZE, hashlib.sha256()
    file.seek(0)
    while left > 0 and (chunk := file.read(min(left, 2**20))):
        checksum.update(chunk)
        left -= len(chunk)
    if file.read() != checksum.digest():
        raise Damaged("its checksum is wrong")


def _lines(file: IO[bytes]) -> Iterator[Any]:
    """Asking for a line past the last is an error: the first says how many there are."""
    with gzip.GzipFile(fileobj=file) as unpacked:
        while True:
            try:
                line = json.loads(unpacked.readline(LONGEST_LINE))
            except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
                raise Damaged("a line is missing or cannot be read") from None
            yield line
