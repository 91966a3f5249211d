"""A club that a release left in mid-turn is upgraded, and plays on."""

import io
import json
import shutil

import pytest
import requests
from django.core.management import call_command

from tests.harness.club import Club, Member
from tests.harness.matches import take_turn
from tests.harness.programs import eventually
from tests.promises import RELEASES


def holds(new, old):
    """Whether `new` has all that `old` had, whatever keys it has gained."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.once
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.slow
def test_a_released_club_plays_on_with_nobody_signed_out(release, tmp_path, smtp):
    left = json.loads((release / "club.json").read_text())
    before, path = left["match"], f"matches/{left['match']['id']}/"
    shutil.unpack_archive(release / "data.zip", tmp_path / "data")
    with Club(tmp_path, EMAIL_URL=smtp.url, GINCLUB_MAIL_FROM="club@example.org") as club:
        members = [Member(club.url, **member) for member in left["members"]]
        mover = members[before["turn"]]

        [call, *_] = eventually(lambda: smtp.to(mover.email), what="the unsent notice")
        assert call["Subject"].startswith("Your turn")

        now = mover.get(path).json()
        moved_on = {key: before[key] for key in ("now", "deadline", "version")}
        assert holds(now | moved_on, before)
        assert now["deadline"] > now["now"]

        for member in members:
            cookies = {"sessionid": member.session}
            page = requests.get(f"{club.url}/{path}", cookies=cookies, allow_redirects=False)
            assert page.status_code == 200

        for link in left["links"]:
            assert requests.get(club.url + link).status_code == 200

        assert club.command("audit").returncode == 0
        while len(now["hands"]) == len(before["hands"]):
            now = take_turn(members, before["id"])
        assert holds(now["hands"][: len(before["hands"])], before["hands"])


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_record_replays_to_the_same_result(release):
    printed = io.StringIO()
    call_command("replay", str(release / "record.json"), json=True, stdout=printed)
    assert holds(json.loads(printed.getvalue()), json.loads((release / "replay.json").read_text()))
