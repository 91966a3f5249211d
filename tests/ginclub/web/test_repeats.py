import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from io import BytesIO
from unittest import mock

import pytest
from django.db import connection
from openpyxl import load_workbook

from ginclub.accounts.models import Player
from lobby.invitations import offers
from lobby.models import Invitation
from lobby.talk.models import Remark
from tests.harness.forms import Browser
from tests.harness.matches import fresh, new_match
from tests.harness.players import Api, make_player

NEWCOMER = {"username": "Ivan", "email": "ivan@example.org", "password1": "a long password"}


@pytest.fixture
def gift(clock, north, south):
    match, browser = new_match(north, south), Browser(south)
    return match, browser, f"/matches/{match.pk}/gift/", browser.fill_in()


def test_a_form_is_remembered_for_ten_minutes(gift, clock):
    match, browser, path, form = gift
    for seconds, gifts in ((0, 1), (599, 1), (2, 2)):
        clock.run(seconds=seconds)
        browser.post(path, form)
        assert fresh(match).gifts == gifts


def test_a_form_drawn_anew_or_numbered_anew_counts_again(gift):
    match, browser, path, form = gift
    browser.post(path, form)
    browser.post(path, browser.fill_in())
    browser.post(path, form, headers={"X-Sending": "2"})
    assert fresh(match).gifts == 3


@pytest.mark.parametrize(("path", "fields"), [("gift/", {}), ("talk/", {"text": "Good luck!"})])
def test_a_scripts_copies_of_one_sending_count_once(gift, path, fields):
    match, browser, _, form = gift
    for number in "112":
        headers = {"HX-Request": "true", "X-Sending": number}
        browser.post(f"/matches/{match.pk}/{path}", form | fields, headers=headers)
    assert fresh(match).gifts + Remark.objects.count() == 2


def test_a_move_by_script_costs_no_record(gift, north, django_assert_max_num_queries):
    match, browser = gift[0], Browser(north)
    form = browser.fill_in(action="pass", version=1)
    with django_assert_max_num_queries(100) as queries:
        browser.post(f"/matches/{match.pk}/move/", form, headers={"HX-Request": "true"})
    assert fresh(match).version == 2
    assert not [query for query in queries if "answer:" in query["sql"]]


def test_a_download_is_never_replayed(db):
    browser = Browser(make_player("admin", is_admin=True))
    form = browser.fill_in()

    def rows():
        workbook = browser.post("/organiser/spreadsheet/", form).getvalue()
        return load_workbook(BytesIO(workbook)).active.max_row

    before = rows()
    make_player("newcomer")
    assert rows() == before + 1


def test_the_api_counts_each_call(gift, south):
    match = gift[0]
    for _ in range(2):
        Api(south).post(f"matches/{match.pk}/gift/")
    assert fresh(match).gifts == 2


@pytest.mark.parametrize("arrived", [True, False])
def test_a_second_sign_up_leaves_the_newcomer_signed_in(db, arrived):
    browser = Browser()
    form = browser.fill_in(**NEWCOMER)
    first = (browser.post if arrived else browser.post_and_lose_the_answer)(
        "/accounts/signup/", form
    )
    second = browser.post("/accounts/signup/", form)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert browser.get("/api/v1/me/").json()["name"] == "Ivan"
    assert Player.objects.count() == 1


def test_another_browser_is_not_given_the_first_answer(db):
    browser, other = Browser(), Browser()
    form = browser.fill_in(**NEWCOMER)
    browser.post("/accounts/signup/", form)
    other.fill_in()
    assert other.post("/accounts/signup/", form).status_code == 403
    assert other.get("/api/v1/me/").status_code == 401


def test_a_kept_answer_cannot_be_read_from_the_database(north):
    browser = Browser(north)
    form = browser.fill_in()
    with mock.patch("django.core.cache.backends.db.DatabaseCache.set") as keep:
        assert "<html" in browser.post("/settings/tokens/", form).text
    name, value, _seconds = keep.call_args.args
    assert b"<html" not in value
    assert form["csrfmiddlewaretoken"] not in name


def test_a_second_tap_waits_for_the_first_to_be_answered(transactional_db, north, south):
    browser, twin = Browser(north), Browser()
    form = browser.fill_in(partner="@south")
    twin.cookies = deepcopy(browser.cookies)
    working, waiting, lock_players = threading.Event(), threading.Event(), offers.lock_players

    def slowly(*ids):
        working.set()
        assert waiting.wait(20)
        return lock_players(*ids)

    def tap(client):
        try:
            return client.post("/new/", form)["Location"]
        finally:
            connection.close()

    with (
        mock.patch.object(offers, "lock_players", slowly),
        mock.patch("ginclub.web.repeats.time.sleep", side_effect=lambda seconds: waiting.set()),
        ThreadPoolExecutor() as pool,
    ):
        first = pool.submit(tap, browser)
        assert working.wait(20)
        assert pool.submit(tap, twin).result() == first.result()
    assert Invitation.objects.count() == 1
