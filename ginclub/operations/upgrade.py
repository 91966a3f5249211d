"""Creating the club's data, and bringing it up to date."""

import sys

from django.core.management import call_command

from ginclub.db import opening
from ginclub.db.migration_state import MigrationState
from ginclub.operations.backups.scheduled import back_up_before_upgrade


def prepare_data() -> None:
    """Create or migrate the database. Any number of processes may call this at once."""
    with opening.migration_lock():
        migrations = opening.supported_state()
        if migrations.is_behind:
            if opening.has_players():
                path = back_up_before_upgrade(migrations)
                print(f"Upgrading the data. It is backed up in {path}", file=sys.stderr)
            migrate()
        call_command("createcachetable", verbosity=0)


def migrate() -> None:
    MigrationState().catch_up()
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)  # for its signals
