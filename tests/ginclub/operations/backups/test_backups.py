import io
import threading
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.clock.deadlines import Timekeeper
from games.models import LogEntry, Match
from games.tasks import tick
from ginclub.accounts.models import Player
from ginclub.models import Key, Outage
from ginclub.operations.backups import tables, taking
from ginclub.operations.backups.history import last_backup
from ginclub.operations.backups.restoring import restore_backup
from ginclub.operations.backups.taking import take_backup
from ginclub.state import uptime
from tests.ginclub.operations.lived_in import everything, live_in
from tests.harness.matches import fresh, new_match, play_turn
from tests.harness.players import Api, make_player
from tests.promises import RELEASES


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.ginclub"


def audit():
    call_command("audit", stdout=io.StringIO())
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        LogEntry.objects.update(hand=9)


def test_a_restored_club_is_the_same_club(move_house, file):
    _, running = live_in()
    api = Api(Player.objects.named("north"))
    gone = make_player("last to come and first to go").pk
    Player.objects.filter(pk=gone).delete()
    before = everything()
    made_at = take_backup(path=file).made_at

    move_house(migrated=True)
    restore_backup(path=file)

    assert everything() == before
    assert last_backup() == made_at
    assert api.get(f"matches/{running.pk}/").status_code == 200
    assert make_player("newcomer").pk > gone
    assert play_turn(running).version > running.version
    audit()

    restored = everything()
    with pytest.raises(CommandError, match="has players"):
        restore_backup(path=file)
    assert everything() == restored


@pytest.mark.parametrize("was_served", [True, False])
@pytest.mark.slow
def test_the_time_since_the_backup_is_an_outage(move_house, file, north, south, was_served):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        if was_served:
            uptime.beat("web_at")
        match = new_match(north, south)
        take_backup(path=file)
        traveller.shift(timedelta(days=3))
        move_house(migrated=True)
        restore_backup(path=file)
        uptime.beat("web_at")
        tick()
        assert Timekeeper().deadline(fresh(match)) == match.deadline + timedelta(days=3)
    assert fresh(match).is_running
    assert Outage.objects.count() == 1


@pytest.mark.slow
def test_a_later_release_restores_it_and_an_earlier_one_refuses(move_house, later_release, file):
    live_in()
    take_backup(path=file)
    move_house(migrated=True)
    later_release()
    restore_backup(path=file)
    with connection.cursor() as cursor:
        cursor.execute("SELECT subject FROM operations_failedrow")
        assert cursor.fetchall() == [("NOTICE 7",)]

    take_backup(path=file)
    move_house()
    later_release(undo=True)
    with pytest.raises(CommandError, match="newer release"):
        restore_backup(path=file)
    assert connection.introspection.table_names() == []


def test_every_migration_can_be_undone_inside_a_transaction():
    """A restore takes an empty club back to the backup's migrations, in its one transaction."""
    for key, migration in MigrationLoader(None).disk_migrations.items():
        assert migration.atomic, key
        assert all(operation.reversible for operation in migration.operations), key


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.slow
def test_the_backup_of_every_release_still_opens(move_house, release):
    """The oldest takes an empty club of today back, and the others find no table yet."""
    move_house(migrated=release == RELEASES[0])
    if release == RELEASES[0]:
        Key.objects.create(name="signing", value="the empty club's")
    restore_backup(path=release / "backup.ginclub")
    assert Key.objects.get(name="signing").value != "the empty club's"
    audit()
    assert Player.objects.named("иван").language == "ru"
    match = Match.objects.running().get(host__name="Иван", club_player="")
    assert play_turn(match).version > match.version
    assert play_turn(new_match(make_player("new"), make_player("newer"))).is_running


def test_a_move_during_a_backup_neither_waits_nor_tears_it(
    move_house, file, north, south, monkeypatch
):
    match = new_match(north, south)
    read_rows, moved = tables.read_rows, []

    def move():
        moved.append(play_turn(match))
        connection.close()

    def read_with_a_move_between(model, columns):
        if model._meta.label == "games.Match":  # its log has been read by now
            mover = threading.Thread(target=move)
            mover.start()
            mover.join(60)
        return read_rows(model, columns)

    monkeypatch.setattr(tables, "read_rows", read_with_a_move_between)
    take_backup(path=file)
    assert moved[0].version > match.version
    move_house(migrated=True)
    restore_backup(path=file)
    assert fresh(match).version == match.version
    audit()


def test_a_backup_is_private_and_a_failed_one_leaves_the_last_alone(north, tmp_path, monkeypatch):
    file = tmp_path / "club.ginclub"
    take_backup(path=file)
    assert file.stat().st_mode & 0o777 == 0o600
    whole = file.read_bytes()

    def no_room(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(taking.tables, "read_rows", no_room)
    with pytest.raises(CommandError, match="No space left"):
        take_backup(path=file)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [whole]


def test_a_wrong_path_is_named(db, tmp_path):
    with pytest.raises(CommandError, match="is not a file"):
        take_backup(path=tmp_path)
    with pytest.raises(CommandError, match=r"missing.*No such file"):
        take_backup(path=tmp_path / "missing" / "club.ginclub")
    with pytest.raises(CommandError, match="missing cannot be read"):
        restore_backup(path=tmp_path / "missing")


@pytest.mark.once
def test_a_backup_never_replaces_the_database(db):
    with pytest.raises(CommandError, match="database itself"):
        take_backup(path=Path(connection.settings_dict["NAME"]))


def test_where_there_is_no_club_no_backup_is_made(move_house, file):
    move_house()
    with pytest.raises(CommandError, match="There is no club"):
        take_backup(path=file)
    assert not list(file.parent.iterdir())
