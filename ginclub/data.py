"""Creating the club's data, and bringing it up to date."""

import sys

from django.core.management import call_command

from ginclub import database
from ginclub.operations.backups.shelf import back_up_before_upgrade


def prepare_data() -> None:
    """Create or migrate the database. Any number of processes may call this at once."""
    with database.alone():
        schema = database.understood_schema()
        if schema.is_behind:
            if database.has_players():
                path = back_up_before_upgrade(schema)
                print(f"Upgrading the data. It is backed up in {path}", file=sys.stderr)
            migrate()
        call_command("createcachetable", verbosity=0)


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
