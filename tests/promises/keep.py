"""`python -m tests.promises.keep`, once for each release.

Writes to releases/VERSION/ what its docs show, and what a lived-in club has stored with it.
"""

import io
import json
import os
import shutil
import tempfile
from datetime import UTC, datetime
from unittest import mock

import django
import time_machine

os.environ["GINCLUB_DATA"] = tempfile.mkdtemp(prefix="ginclub-release-")
os.environ["DJANGO_SETTINGS_MODULE"] = "ginclub.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from ginclub import __version__  # noqa: E402
from ginclub.accounts.models import Player  # noqa: E402
from ginclub.operations.backups.taking import take_backup  # noqa: E402
from ginclub.operations.upgrade import prepare_data  # noqa: E402
from tests.ginclub.operations.lived_in import live_in  # noqa: E402
from tests.harness.clock import Clock  # noqa: E402
from tests.harness.matches import new_match, sensible_play, sit_down, take_turn  # noqa: E402
from tests.harness.players import Api, pages  # noqa: E402
from tests.harness.reviews import work_out_reviews  # noqa: E402
from tests.harness.scene import set_scene  # noqa: E402
from tests.promises import FOLDER, surface  # noqa: E402

# In the past wherever the tests run, so that the club opens as after an outage.
STOPPED_AT = datetime(2025, 1, 6, 12, tzinfo=UTC)
FOR_EVER = datetime(2200, 1, 1, tzinfo=UTC)


def join(name):
    token = io.StringIO()
    call_command("adduser", name, f"{name}@example.org", token=True, stdout=token)
    player = Player.objects.named(name)
    session = pages(player).session
    session.set_expiry(FOR_EVER)
    session.save()
    keys = {"token": token.getvalue().strip(), "session": session.session_key}
    return Api(player, Host="127.0.0.1"), {"name": name, "email": player.email, **keys}


def play_into_mid_turn(callers):
    """A hand is on the sheet, and the player on turn has drawn and has not yet been called."""
    seen = sit_down(*callers, rules={"target": 500, "hands_at_once": 5})
    while not seen["hands"]:
        seen = take_turn(callers, seen["id"])
    mover, path = callers[seen["turn"]], f"matches/{seen['id']}/"
    return mover.post(path + "moves/", sensible_play(mover.get(path).json())).json()


def record_of_a_match(callers):
    seen = sit_down(*callers, rules={"target": 50, "hands_at_once": 3})
    while seen["status"] == "active":
        seen = take_turn(callers, seen["id"])
    return callers[0].get(f"matches/{seen['id']}/record/").json()


def write(path, data):
    path.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    folder = FOLDER / __version__
    folder.mkdir(parents=True)
    settings.ALLOWED_HOSTS = ["127.0.0.1", "testserver"]
    with time_machine.travel(STOPPED_AT, tick=False) as traveller:
        prepare_data()
        Clock(traveller)
        live_in()
        callers, members = zip(*map(join, ("east", "west", "anna", "boris")), strict=True)
        players = (Player.objects.named(name) for name in ("anna", "boris", "judge"))
        with mock.patch("tests.harness.scene.reviewed", new_match):  # `audit` sees a stacked deck
            links = [f"/u/{set_scene(*players)['unsubscribe']}"]
        assert callers[2].post("daily/").status_code == 200
        write(folder / "record.json", record_of_a_match(callers[2:]))
        work_out_reviews()
        match = play_into_mid_turn(callers[:2])
        write(folder / "club.json", {"members": members[:2], "match": match, "links": links})
        take_backup(path=folder / "backup.ginclub")
    with (folder / "replay.json").open("w") as file:
        call_command("replay", str(folder / "record.json"), json=True, stdout=file)
    write(folder / "openapi.json", surface.openapi())
    write(folder / "names.json", surface.names())
    connection.close()
    shutil.rmtree(settings.GINCLUB_DATA / "catalogs")
    shutil.make_archive(str(folder / "data"), "zip", settings.GINCLUB_DATA)
    shutil.rmtree(settings.GINCLUB_DATA)
    print(f"Wrote {folder}")
