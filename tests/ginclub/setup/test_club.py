import pytest
from django.test import Client

from ginclub.setup.models import Change
from ginclub.state import config as store
from ginclub.state.config import choose, config
from tests.harness.players import make_player

CLUB = {"name": " Клуб  <Туз> ", "language": "ru", "time_zone": "Asia/Tokyo", "signup": "closed"}


def test_the_choices_take_effect_at_once_and_are_logged_once(browser):
    assert browser.post("/setup/club/", CLUB).url == "/setup/mail/"
    assert browser.post("/setup/club/", CLUB).url == "/setup/"
    visitor = Client(headers={"Accept-Language": "de"})
    page = visitor.get("/accounts/login/").text
    assert "Клуб &lt;Туз&gt;" in page
    assert '<html lang="ru"' in page
    assert visitor.post("/accounts/signup/").status_code == 403
    assert str(config.GINCLUB_TIME_ZONE) == "Asia/Tokyo"
    assert make_player("new").spoken_language == "ru"
    [change] = Change.objects.all()
    assert change.detail.startswith("Клуб <Туз> · Русский · Asia/Tokyo")


@pytest.mark.parametrize("bad", [{"name": "x" * 61}, {"time_zone": "../x"}, {"signup": ""}])
def test_a_bad_choice_changes_nothing(browser, bad):
    assert browser.post("/setup/club/", CLUB | bad).status_code == 400
    assert config.choices == {}


def test_a_variable_wins_and_shows_as_fixed(browser, fix):
    browser.post("/setup/club/", CLUB)
    fix("GINCLUB_SIGNUP", GINCLUB_SIGNUP="invitation")
    assert browser.post("/setup/club/", CLUB | {"signup": "open", "name": "New"}).status_code == 302
    assert (config.GINCLUB_SIGNUP, config.GINCLUB_NAME) == ("invitation", "New")
    assert "Fixed on the server by GINCLUB_SIGNUP" in browser.get("/setup/club/").text


def test_another_process_follows_with_one_query_a_second(
    db, monkeypatch, django_assert_num_queries
):
    now, other = [100.0], store._Latest()
    monkeypatch.setattr(store, "FRESH_FOR", 1.0)
    monkeypatch.setattr(store.time, "monotonic", lambda: now[0])
    assert other.GINCLUB_NAME == ""
    choose({"GINCLUB_NAME": "New"})
    now[0] += 1
    with django_assert_num_queries(1):
        assert {other.GINCLUB_NAME for _ in range(50)} == {"New"}


def test_a_public_clubs_backup_opened_as_a_trial_sends_nothing_anywhere(db, settings):
    settings.GINCLUB_URL = "https://gin.example.org"
    outward = {"EMAIL_URL": "smtp://127.0.0.1:9", "GINCLUB_BACKUP_URL": "s3://a:b@bucket"}
    choose(outward | {"GINCLUB_NAME": "Ours"})
    assert not config.GINCLUB_LOCAL_MAIL
    settings.GINCLUB_URL = ""
    config.expire()
    assert config.GINCLUB_LOCAL_MAIL
    assert (config.GINCLUB_BACKUP_URL, config.GINCLUB_NAME) == ("", "Ours")
