"""The data folder, whose database and backups hold every hidden card and sign-in."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_OWN = ("club.sqlite3*", "migrating.lock", "backups", "mail", "catalogs", "certificates")


def create() -> None:
    """From here on, whatever this process writes is for its user alone."""
    os.umask(0o077)
    settings.GINCLUB_DATA.mkdir(parents=True, exist_ok=True)


def make_private(database: Path | None) -> None:
    """Closes what the club wrote earlier, and the folder too unless it is shared with others."""
    folder: Path = settings.GINCLUB_DATA
    own = [path for pattern in _OWN for path in folder.glob(pattern)]
    if database:
        own += [Path(f"{database}{end}") for end in ("", "-wal", "-shm")]
    inside = [path for top in own for path in top.rglob("*")]
    if set(folder.iterdir()) <= set(own):
        own.append(folder)
    for path in own + inside:
        with suppress(OSError):  # gone meanwhile, or another user's
            path.chmod(path.stat().st_mode & 0o700)
