import pytest
from django.db import OperationalError, connection
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from ginclub.notices.models import Notice, NoticeKind
from ginclub.operations.monitoring.figures import figures
from ginclub.operations.receivers import note_failure
from ginclub.sweeps import Quarantine
from moderation.alerts import raise_due_alerts
from tests.harness.matches import new_match, play
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import complain, finished_with_words

TOKEN = "a-long-word-for-prometheus"


@pytest.fixture
def admin(clock):
    return make_player("keeper", is_admin=True, is_moderator=True)


@pytest.fixture
def scrape(settings):
    settings.GINCLUB_METRICS_TOKEN = TOKEN

    def samples(**headers):
        answer = Client().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"} | headers)
        families = text_string_to_metric_families(answer.text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    return samples


def test_only_an_admin_sees_the_status(admin):
    moderator = make_player("judge", is_moderator=True)
    assert Client().get("/status/").status_code == 302
    assert pages(moderator).get("/status/").status_code == 403
    assert refusal(Api(moderator).get("status/")) == (403, "not_allowed")
    assert "Everything is in order." in pages(admin).get("/status/").text
    assert Api(admin).get("status/").json()["healthy"]


def test_the_status_shows_a_stopped_clock_and_then_the_outage(admin, clock):
    clock.go_down(hours=3)
    status = Api(admin).get("status/").json()
    assert [check["name"] for check in status["checks"] if check["state"] == "fault"] == ["clock"]
    figures = {figure["name"]: figure["value"] for figure in status["figures"]}
    assert figures["ginclub_clock_lag_seconds"] == 3 * 3600
    assert figures["ginclub_backup_age_seconds"] is None
    clock.come_back()
    assert "3 hours" in pages(admin).get("/status/").text


def test_no_figure_tells_an_admin_of_a_complaint_against_them(admin, north, clock, scrape):
    make_player("judge", is_moderator=True)
    match = finished_with_words(north, admin)

    def seen():
        status = Api(admin).get("status/").json()
        return status["figures"], [check["state"] for check in status["checks"]]

    before = seen()
    complaint = complain(match)
    clock.run(hours=5)
    raise_due_alerts()
    Notice.objects.update(failures=1)
    note_failure(f"complaint {complaint.pk}")
    assert seen() == before
    whole = scrape()
    assert whole["ginclub_overdue_complaints"] == whole["ginclub_failing_rows"] == 1
    assert whole["ginclub_outbox_backlog"] > 0


def test_metrics_need_their_own_token(admin, settings):
    assert Client().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.GINCLUB_METRICS_TOKEN = TOKEN
    for client in (Client(), pages(admin), Api(admin).client):
        assert client.get("/metrics").status_code == 401
    for wrong in (TOKEN, f"Bearer {TOKEN}x", "Bearer é"):
        assert Client().get("/metrics", headers={"Authorization": wrong}).status_code == 401


def test_an_admin_counts_a_failure_by_its_sweeps_word_and_not_by_its_text(north):
    def rows_failing(viewer):
        return {one.name: one.value for one in figures(viewer)}["ginclub_failing_rows"]

    for what, for_admins in (("a rematch match of complaint", False), ("deadline", True)):
        with Quarantine(what, for_admins=for_admins).skip_on_error(1):
            raise ValueError
        assert rows_failing(north) == for_admins
    assert rows_failing(None) == 2


def test_metrics_follow_the_club(scrape, clock, north, south):
    before = scrape()
    play(new_match(north, south), "pass")
    Notice.objects.all().delete()
    Notice.objects.create(player=north, channel="mail", kind=NoticeKind.TURN, failures=1)
    clock.run(hours=24)
    clock.go_down(seconds=40)
    note_failure("notice 7")
    make_player("visitor", is_guest=True)
    after = scrape()
    assert after["ginclub_players"] == before["ginclub_players"] == 2
    assert after["ginclub_move_seconds_count"] == before["ginclub_move_seconds_count"] + 1
    assert after["ginclub_clock_lag_seconds"] == after["ginclub_deadline_lag_seconds"] == 40
    assert after["ginclub_outbox_backlog"] == after["ginclub_failing_rows"] == 1
    assert after["ginclub_running_matches"] == after["ginclub_database_up"] == 1


def test_metrics_say_that_the_database_is_down(scrape, db):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert scrape()["ginclub_database_up"] == 0


def test_a_monitor_may_call_a_server_by_its_own_address(scrape, clock, settings):
    settings.ALLOWED_HOSTS = ["gin.example.org"]
    own = {"Host": "10.0.0.7:8000"}
    assert scrape(**own)["ginclub_database_up"] == 1
    assert Client().get("/healthz", headers=own).status_code == 200
    assert Client().get("/status/", headers=own).status_code == 400
