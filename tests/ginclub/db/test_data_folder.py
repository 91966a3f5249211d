import os

import pytest

from ginclub.db import data_folder
from tests.harness.club import Club


def open_to_others(folder):
    paths = [folder, *folder.rglob("*")]
    return sorted(path.name for path in paths if path.stat().st_mode & 0o077)


def open_up(folder):
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_a_club_closes_the_folder_that_it_finds_and_writes_nothing_open(tmp_path):
    data = tmp_path / "data"
    (data / "backups").mkdir(parents=True)
    (data / "backups" / "old.ginclub").touch()
    Club(tmp_path).copy_empty_tables()
    open_up(data)
    done = Club(tmp_path).command("adduser", "north", "north@example.org", umask=0)
    assert done.returncode == 0, done.stderr
    assert (data / "catalogs").is_dir()
    assert open_to_others(data) == []


def test_what_is_not_the_clubs_is_left_alone(settings, tmp_path):
    settings.GINCLUB_DATA = tmp_path
    for name in ("notes.txt", "club.sqlite3", "elsewhere.db", "elsewhere.db-wal"):
        (tmp_path / name).touch()
    open_up(tmp_path)
    data_folder.make_private(tmp_path / "elsewhere.db")
    assert open_to_others(tmp_path) == sorted([tmp_path.name, "notes.txt"])
