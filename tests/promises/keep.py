"""`python -m tests.promises.keep`, once for each release.

Writes its public names, and a data folder with a match in mid-turn, to releases/VERSION/.
"""

import io
import json
import os
import shutil
import tempfile
from datetime import UTC, datetime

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
from ginclub.operations.upgrade import prepare_data  # noqa: E402
from tests.harness.clock import Clock  # noqa: E402
from tests.harness.matches import sensible_play, sit_down, take_turn  # noqa: E402
from tests.harness.players import Api, pages  # noqa: E402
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
    """One hand is on the sheet, and the player on turn has drawn and has not yet been called."""
    seen = sit_down(*callers, rules={"target": 500})
    while not seen["hands"] or seen["stock"] > 28:
        seen = take_turn(callers, seen["id"])
    mover, path = callers[seen["turn"]], f"matches/{seen['id']}/"
    return mover.post(path + "moves/", sensible_play(mover.get(path).json())).json()


def write(path, data):
    path.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    folder = FOLDER / __version__
    folder.mkdir(parents=True)
    with time_machine.travel(STOPPED_AT, tick=False) as traveller:
        prepare_data()
        Clock(traveller)
        callers, members = zip(join("north"), join("south"), strict=True)
        write(folder / "club.json", {"members": members, "match": play_into_mid_turn(callers)})
    write(folder / "openapi.json", surface.openapi())
    write(folder / "names.json", surface.names())
    write(folder / "library.json", surface.library())
    connection.close()
    shutil.make_archive(str(folder / "data"), "zip", settings.GINCLUB_DATA)
    shutil.rmtree(settings.GINCLUB_DATA)
    print(f"Wrote {folder}")
