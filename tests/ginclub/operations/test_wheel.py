import re
import zipfile

import pytest
import requests
from hatchling.builders.wheel import WheelBuilder

from tests.harness.club import ROOT, Club
from tests.harness.matches import sit_down, take_turn

pytestmark = pytest.mark.once


class InstalledClub(Club):
    """Runs the wheel's own entry point, in an empty folder far from the checkout."""

    def __init__(self, folder, site):
        super().__init__(folder, PYTHONPATH=site)
        [entry_points] = site.glob("*.dist-info/entry_points.txt")
        module, name = re.search(r"ginclub = (.+):(.+)", entry_points.read_text()).groups()
        (self.folder / "manage.py").write_text(f"from {module} import {name}\n{name}()\n")
        self.root = self.folder
        # It would refuse this if it lacked one of the migrations.
        self.copy_empty_tables()


@pytest.mark.slow
def test_a_wheel_serves_a_match_with_its_pages_files_and_russian(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    with InstalledClub(tmp_path / "club", tmp_path / "site") as club:
        north, south = club.members("north", "south")
        match = sit_down(north, south)
        take_turn([north, south], match["id"])
        as_north = {"cookies": {"sessionid": north.session}, "headers": {"Accept-Language": "ru"}}
        page = requests.get(f"{club.url}/matches/{match['id']}/", timeout=30, **as_north)
        assert "Играем вместе" in page.text
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert {requests.get(club.url + file, timeout=30).status_code for file in files} == {200}
