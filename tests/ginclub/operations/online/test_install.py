"""What `install` would do, and what it refuses. tests/systemd/run takes the steps for real."""

import io
import os
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from ginclub.operations.installing import files, plan


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    """A machine with nothing on it, on which no program can be run."""
    for name in ("DATA", "SETTINGS", "COMMAND", "UNITS", "RELEASES", "CURRENT"):
        path = tmp_path / "root" / getattr(files, name).relative_to("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        monkeypatch.setattr(files, name, path)
    files.UNITS.mkdir()
    monkeypatch.setattr(plan, "_account", lambda: None)
    monkeypatch.setattr("subprocess.run", lambda *command, **options: pytest.fail(str(command)))
    return tmp_path / "root"


def dry_run(*arguments):
    call_command("install", *arguments, "--dry-run", stdout=(said := io.StringIO()))
    return said.getvalue()


def installed(monkeypatch, settings):
    files.SETTINGS.write_text(files.first_settings() + settings)
    files.DATA.mkdir()
    (files.DATA / "club.sqlite3").touch()
    account = SimpleNamespace(pw_dir=str(files.DATA), pw_uid=os.getuid())
    monkeypatch.setattr(plan, "_account", lambda: account)


def test_a_dry_run_lists_the_steps_and_takes_none(root):
    before = set(root.rglob("*"))
    said = dry_run("https://Клуб.рф/")
    assert all(word in said for word in ("Make the user", "ginclub.service", "xn--90ard6a"))
    assert "Back the club up" not in said
    assert set(root.rglob("*")) == before


def test_an_upgrade_backs_up_before_it_switches(monkeypatch):
    installed(
        monkeypatch, "GINCLUB_DOMAIN=gin.example.org\nCELERY_BROKER_URL='redis://localhost'\n"
    )
    said = dry_run("gin.example.org")
    assert said.index("Back the club up") < said.index(f"Write {files.COMMAND}")
    assert ("Make the" in said, "ginclub-worker.service" in said) == (False, True)


@pytest.mark.parametrize("address", ["GINCLUB_DOMAIN={}", "GINCLUB_URL=https://{}"])
def test_a_new_host_changes_its_one_line_of_the_settings(monkeypatch, address):
    own = "# mine\nGINCLUB_NAME='A club'\n"
    installed(monkeypatch, f"{address.format('old.example.org')}\n{own}")
    written = plan.Installation("new.example.org", behind_proxy=False, trial=None).settings
    assert f"{own}{address.format('new.example.org')}\n" in written
    assert "old.example.org" not in written


@pytest.mark.parametrize("name", ["SETTINGS", "COMMAND", "DATA", "CURRENT", "UNITS"])
def test_it_stops_at_anything_that_it_did_not_make(name):
    path = files.UNITS / "ginclub.service" if name == "UNITS" else getattr(files, name)
    path.write_text("somebody else's")
    with pytest.raises(CommandError, match=f"did not make {path}, so it has changed nothing"):
        dry_run("gin.example.org")


@pytest.mark.parametrize("host", ["203.0.113.9", "*.example.org", "gin.example.org:8443", "a'b"])
def test_a_host_must_be_a_name(host):
    with pytest.raises(CommandError, match="HOST must be a host name"):
        dry_run(host)


def test_a_trials_folder_must_hold_a_club(tmp_path):
    with pytest.raises(CommandError, match="holds no club"):
        dry_run("gin.example.org", "--trial", tmp_path)
