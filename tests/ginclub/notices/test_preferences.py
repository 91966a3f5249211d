import pytest

from ginclub.accounts.signals import export_requested
from ginclub.notices.models import OPTIONAL_KINDS
from tests.harness.players import Api, pages, refusal

DEFAULTS = {kind.value: ["mail", "push"] for kind in OPTIONAL_KINDS} | {
    "digest_hour": None,
    "quiet_hours": None,
    "mail_trouble": None,
}
NIGHT = {"start": "23:00", "end": "07:30"}


def test_a_patch_changes_what_it_names_and_nothing_else(north):
    api = Api(north)
    assert api.get("me/preferences/").json() == DEFAULTS
    api.request("PATCH", "me/preferences/", {"turn": [" PUSH "], "quiet_hours": NIGHT})
    answer = api.request("PATCH", "me/preferences/", {"kudos": [], "digest_hour": 0})
    changes = {"turn": ["push"], "kudos": [], "digest_hour": 0, "quiet_hours": NIGHT}
    assert answer.json() == DEFAULTS | changes


@pytest.mark.parametrize(
    "body",
    [
        {"turn": ["pigeon"]},
        {"turn": "mail"},
        {"digest_hour": 24},
        {"digest_hour": 10**30},
        {"quiet_hours": {}},
        {"quiet_hours": {"start": "23:00"}},
        {"quiet_hours": {"start": "23:00", "end": "23:00"}},
        {"quiet_hours": {"start": "24:00", "end": "08:00"}},
    ],
)
def test_a_bad_patch_changes_nothing(north, body):
    api = Api(north)
    assert refusal(api.request("PATCH", "me/preferences/", {"kudos": []} | body))[0] == 400
    assert api.get("me/preferences/").json() == DEFAULTS


@pytest.mark.parametrize("path", ["me/preferences/", "me/"])
def test_a_null_kind_is_one_left_out(north, path):
    api = Api(north)
    for changes in ({"turn": ["push"], "digest_hour": 9}, {"turn": None, "digest_hour": None}):
        body = {"preferences": changes} if path == "me/" else changes
        assert api.request("PATCH", path, body).status_code == 200
    assert api.get("me/preferences/").json() == DEFAULTS | {"turn": ["push"]}


def test_the_page_shows_what_the_api_chose(north):
    changes = {"turn": ["push"], "kudos": [], "digest_hour": 0, "quiet_hours": NIGHT}
    chosen = Api(north).request("PATCH", "me/preferences/", changes).json()
    form = pages(north).get("/settings/notices/").context["form"]
    assert {field.name: field.value() for field in form.kinds}.items() <= chosen.items()
    assert [form[name].value() for name in ("digest_hour", "start", "end")] == [0, *NIGHT.values()]


def test_the_page_saves_the_same_choices(north):
    form = {"turn": ["push"], "digest": "on", "digest_hour": "18", "quiet": "on"} | NIGHT
    assert pages(north).post("/settings/notices/", form).status_code == 302
    off = {kind.value: [] for kind in OPTIONAL_KINDS}
    chosen = off | {"turn": ["push"], "digest_hour": 18, "quiet_hours": NIGHT}
    assert Api(north).get("me/preferences/").json() == DEFAULTS | chosen


def test_the_page_names_a_fault_and_keeps_what_was_typed(north):
    form = {"digest_hour": "9", "quiet": "on", "start": "21:15", "end": "21:15"}
    answer = pages(north).post("/settings/notices/", form)
    assert answer.status_code == 400
    assert "a different end" in answer.text
    assert 'value="21:15"' in answer.text


def test_preferences_and_devices_are_in_a_players_export(north):
    sections = {}
    for _, section in export_requested.send(None, player=north):
        sections |= section
    assert (sections["notice_preferences"], sections["push_devices"]) == (DEFAULTS, [])
