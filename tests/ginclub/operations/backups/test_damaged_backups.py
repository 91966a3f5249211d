"""Seeded fuzzing of the backup reader. Whatever it refuses must leave the club as it was."""

import copy
import gzip
import hashlib
import random

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError
from django.db import connection, transaction

from ginclub.db.migration_state import MigrationState
from ginclub.operations.backups import archive, restoring
from ginclub.operations.backups.archive import read_archive, write_archive
from ginclub.operations.backups.contents import read_contents
from ginclub.operations.backups.restoring import restore_backup
from ginclub.operations.backups.taking import take_backup
from tests.ginclub.operations.lived_in import everything, live_in

FIRST_LINE = b"Gin Club backup, format 1\n"
ODD = [None, True, -1, 10**30, 1e400, "", "x", "\0", "\ud800", "9" * 5000, [], [[]], {}, {"a": 1}]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.ginclub"


@pytest.fixture
def lines(db, file):
    """Those of a sound backup. The club that it was taken from is empty again."""
    with transaction.atomic():
        live_in()
        contents = take_backup(path=file)
        transaction.set_rollback(True)
    with file.open("rb") as opened:
        found = read_archive(opened)
        return [next(found) for _ in range(1 + contents.rows)]


def rewrite(file, lines):
    with file.open("wb") as opened:
        write_archive(opened, lines)


def with_odd_part(value, chance):
    if isinstance(value, list | dict) and value and chance.random() < 0.9:
        value = copy.copy(value)
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.15:
            del value[key]
        else:
            value[key] = with_odd_part(value[key], chance)
        return value
    return chance.choice(ODD)


def test_any_changed_lost_or_added_byte_is_refused(lines, file):
    whole, chance, before = file.read_bytes(), random.Random(1), everything()
    places = [
        *range(60),
        *range(len(whole) - 60, len(whole)),
        *chance.sample(range(len(whole)), 99),
    ]
    for at in places:
        flipped = bytes([whole[at] ^ 1 << chance.randrange(8)])
        head, tail = whole[:at], whole[at + 1 :]
        for damaged in (head, head + tail, head + flipped + tail, whole + flipped):
            file.write_bytes(damaged)
            with pytest.raises(CommandError, match=r"damaged|newer release"):
                restore_backup(path=file)
    assert everything() == before


@pytest.mark.parametrize(
    "body",
    [
        b"not gzip",
        gzip.compress(b""),
        gzip.compress(b"{}\n")[:-12],
        gzip.compress(b"\xff\xfe\n"),
        gzip.compress(b"[" * 100_000),
        gzip.compress(b" " * (archive.LONGEST_LINE + 1), 1),
    ],
    ids=["not gzip", "empty", "cut", "not UTF-8", "deep", "endless line"],
)
def test_nonsense_under_a_right_checksum_is_refused(file, body):
    file.write_bytes(FIRST_LINE + body + hashlib.sha256(FIRST_LINE + body).digest())
    with pytest.raises(CommandError, match="damaged"):
        restore_backup(path=file)


def test_an_odd_table_of_contents_is_read_or_refused(lines):
    chance, refused = random.Random(2), 0
    for _ in range(1000):
        try:
            read_contents(with_odd_part(lines[0], chance))
        except archive.Damaged:
            refused += 1
    assert 0 < refused < 1000


@pytest.mark.slow
def test_odd_rows_are_loaded_or_refused_whole(lines, file, monkeypatch):
    monkeypatch.setattr(restoring, "migrate", lambda: None)  # slow, and there is none to apply
    chance, before, refused = random.Random(3), everything(), 0
    for _ in range(20):
        at = chance.choice([0, *chance.sample(range(len(lines)), 4)])
        rewrite(file, [*lines[:at], with_odd_part(lines[at], chance), *lines[at + 1 :]])
        with transaction.atomic():
            try:
                restore_backup(path=file)
            except CommandError:
                refused += 1
                assert everything() == before
            transaction.set_rollback(True)
    assert refused


def test_a_failure_at_the_last_row_leaves_not_even_a_table(move_house, file):
    move_house()
    MigrationState().move_to({("sessions", "0001_initial")})  # all tables take seconds to make
    for _ in range(3):
        SessionStore().create()
    contents = take_backup(path=file)
    with file.open("rb") as opened:
        found = read_archive(opened)
        all_but_one = [next(found) for _ in range(contents.rows)]
    rewrite(file, all_but_one)
    move_house()
    with pytest.raises(CommandError, match="a line is missing"):
        restore_backup(path=file)
    assert connection.introspection.table_names() == []
