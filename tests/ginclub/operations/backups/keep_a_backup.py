"""`python -m tests.ginclub.operations.keep_a_backup`, once for each release.

Writes this release's backup of a lived-in club to backups/, which every later one must restore.
"""

import os
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from ginclub import __version__  # noqa: E402
from ginclub.operations.backups.taking import take_backup  # noqa: E402
from ginclub.operations.upgrade import prepare_data  # noqa: E402
from tests.ginclub.operations.lived_in import live_in  # noqa: E402

if __name__ == "__main__":
    from django.test.utils import setup_test_environment

    setup_test_environment()
    prepare_data()
    live_in()
    path = Path(__file__).parent / f"{__version__}.ginclub"
    contents = take_backup(path=path)
    print(f"Wrote {contents.rows} rows to {path}")
    print("With no row:", ", ".join(table.model for table in contents.tables if not table.rows))
