"""The export goes out as it is made, and one at a time."""

import json

import pytest

from ginclub.accounts.membership import export
from ginclub.accounts.signals import export_requested
from ginclub.errors import TooFast
from tests.harness.players import Api, pages, refusal

ITEM = "я" * 1000


@pytest.fixture
def made(db):
    """Adds long sections to the export, and lists the items that have been made so far."""
    made = []

    def items():
        for number in range(2000):
            made.append(number)
            yield ITEM

    def long_sections(**kwargs):
        return {"long": items(), "none": iter([]), "pairs": export.Pairs([('"', {"a": [1]})])}

    export_requested.connect(long_sections)
    yield made
    export_requested.disconnect(long_sections)


def test_a_long_export_is_made_as_it_is_read(north, made):
    download = pages(north).post("/settings/export/")
    assert len(made) < 600
    data = json.loads(download.getvalue())
    assert (data["long"], data["none"], data["pairs"]) == ([ITEM] * 2000, [], {'"': {"a": [1]}})
    assert Api(north).get("me/export/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_player_has_one_export_at_a_time(north, south, made, clock):
    api = Api(north)
    first = api.get("me/export/")
    assert refusal(api.get("me/export/")) == (429, "too_fast")
    assert Api(south).get("me/export/").getvalue()
    next(first.streaming_content)
    first.close()
    stalled = api.get("me/export/")
    assert stalled.status_code == 200
    clock.run(seconds=61)
    assert api.get("me/export/").getvalue()
    with pytest.raises(TooFast):
        stalled.getvalue()


@pytest.mark.django_db(transaction=True)
def test_a_second_tap_gets_the_file_and_stops_the_first_download(north, made):
    browser = pages(north)
    first, second = browser.post("/settings/export/"), browser.post("/settings/export/")
    with pytest.raises(TooFast):
        first.getvalue()
    assert json.loads(second.getvalue())["long"] == [ITEM] * 2000
