"""`kill -9` at the worst moment of a command."""

import os
import signal
import sys
from unittest.mock import Mock

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ginclub.db.migration_state import MigrationState
from ginclub.operations.backups import archive
from ginclub.operations.upgrade import prepare_data


class Killed(BaseException):
    """A kill and this leave the database the same: with what was committed."""


def write(path, lines):
    with archive.draft_of(path) as file:
        archive.write_archive(file, lines)


def test_a_migration_is_committed_with_its_record_or_not_at_all(
    move_house, later_release, monkeypatch
):
    move_house(migrated=True)
    later_release()  # its index makes Django record it only after the commit
    with monkeypatch.context() as patch:
        patch.setattr(MigrationRecorder, "record_applied", Mock(side_effect=Killed))
        with pytest.raises(Killed):
            prepare_data()
    assert "operations_later" not in connection.introspection.table_names()
    prepare_data()
    assert "operations_later" in connection.introspection.table_names()
    assert not MigrationState().is_behind


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files with no name")
@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_a_killed_backup_leaves_nothing(tmp_path):
    def lines():
        yield os.urandom(2**20).hex()
        os.kill(os.getpid(), signal.SIGKILL)

    if not (child := os.fork()):
        try:
            write(tmp_path / "club.ginclub", lines())
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_the_next_backup_clears_the_draft_away(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    drafts = []

    def lines():
        drafts.extend(tmp_path.glob(".*"))
        yield "row"

    write(tmp_path / "first", lines())
    [draft] = drafts
    draft.touch()
    os.utime(draft, (0, 0))
    write(tmp_path / "second", [])
    assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {
        "first": 0o600,
        "second": 0o600,
    }
