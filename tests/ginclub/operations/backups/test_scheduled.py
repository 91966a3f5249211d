import os
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.management import CommandError

from ginclub.db.migration_state import MigrationState
from ginclub.operations.backups import scheduled
from ginclub.operations.backups.restoring import restore_backup
from ginclub.operations.models import FailedRow
from ginclub.operations.receivers import note_failure
from ginclub.operations.tasks import back_up
from ginclub.operations.upgrade import prepare_data
from tests.harness.players import make_player


def shelved():
    return sorted(path.name for path in scheduled.folder().glob("*"))


def test_one_backup_a_night_is_taken_and_the_last_few_are_kept(north, settings):
    settings.GINCLUB_BACKUPS_KEPT = 2
    with time_machine.travel(datetime(2027, 1, 4, 4, tzinfo=UTC), tick=False) as traveller:
        back_up()
        first = scheduled.tonights_file().stat().st_ino
        traveller.shift(timedelta(hours=22))
        back_up()
        assert scheduled.tonights_file().stat().st_ino == first
        assert shelved() == ["nightly-2027-01-04.ginclub"]
        for _ in range(2):
            traveller.shift(timedelta(hours=13))
            back_up()
    assert shelved() == ["nightly-2027-01-05.ginclub", "nightly-2027-01-06.ginclub"]


def test_only_the_clubs_own_old_files_are_cleared_out():
    scheduled.folder().mkdir(parents=True)
    for name in ("before-upgrade-old.ginclub", ".cut-off.part", "mine.ginclub"):
        (scheduled.folder() / name).touch()
        os.utime(scheduled.folder() / name, (0, 0))
    (scheduled.folder() / "before-upgrade-new.ginclub").touch()
    scheduled.clear_out()
    assert shelved() == ["before-upgrade-new.ginclub", "mine.ginclub"]


def test_no_nightly_backup_of_an_empty_club_or_when_turned_off(db, settings):
    back_up()
    make_player("north")
    settings.GINCLUB_BACKUPS_KEPT = 0
    back_up()
    assert shelved() == []


@pytest.mark.slow
def test_an_upgrade_is_backed_up_first_and_cannot_be_served_by_the_old_release(
    move_house, later_release, settings
):
    move_house(migrated=True)
    prepare_data()
    assert shelved() == []
    make_player("north")
    note_failure("notice 7")

    later_release()
    scheduled.folder().touch()  # in the way of the backup
    with pytest.raises(CommandError, match="GINCLUB_DATA"):
        prepare_data()
    assert MigrationState().is_behind
    scheduled.folder().unlink()
    prepare_data()
    assert not MigrationState().is_behind

    later_release(undo=True)
    with pytest.raises(CommandError, match=r"newer release.*9999_later"):
        prepare_data()
    [backup] = scheduled.folder().iterdir()
    move_house(migrated=True)
    restore_backup(path=backup)
    assert FailedRow.objects.get().what == "notice 7"


def test_an_interrupted_upgrade_keeps_its_first_backup(move_house):
    move_house()
    MigrationState().move_to({("contenttypes", "0001_initial")})
    first = scheduled.back_up_before_upgrade(MigrationState())
    written = first.read_bytes()
    MigrationState().move_to(MigrationState().applied | {("sessions", "0001_initial")})
    assert scheduled.back_up_before_upgrade(MigrationState()) == first
    assert (shelved(), first.read_bytes()) == ([first.name], written)


def test_a_club_that_stepped_back_and_played_on_is_backed_up_anew(north):
    migrations = MigrationState()
    done, total = len(migrations.applied), migrations.total
    abandoned = scheduled.file_for(f"before-upgrade-2026-01-01-{done - 2}-to-{total}")
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    scheduled.file_for(f"before-upgrade-2026-01-02-{done - 2}-to-{total - 1}").touch()
    assert scheduled.back_up_before_upgrade(migrations).stat().st_size
