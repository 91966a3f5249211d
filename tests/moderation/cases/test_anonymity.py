"""Whatever the accused is sent is the same, byte for byte, with a complaint and with none."""

from unittest import mock

import pytest
from django.contrib import admin as django_admin
from django.db import transaction

from ginclub.notices.models import Notice
from ginclub.state.places import PLACES
from lobby.afterword.kudos import give_kudos
from lobby.talk.remarks import say
from moderation.alerts import raise_due_alerts
from moderation.cases.filing import add_note, file_complaint
from moderation.models import Complaint
from tests.harness.matches import new_match, play_turn
from tests.harness.players import Api, make_player, pages
from tests.moderation.complaints import complain, decide, finished_with_words

CASE_IDS = ["a" * 20, "b" * 20, "c" * 20]


@pytest.fixture(autouse=True)
def _nothing_in_a_page_changes_by_itself():
    with (
        mock.patch("django.middleware.csrf._get_new_csrf_string", return_value="x" * 32),
        mock.patch("shutil.disk_usage", return_value=mock.Mock(free=2**40)),
        mock.patch("ginclub.operations.monitoring.latency.percentile", return_value=0.01),
    ):
        yield


def addresses(matches, other_case):
    yield from ("/", "/complaints/", "/conduct/", "/complaints/answer-times/", "/settings/")
    yield from ("/players/north/", "/players/south/", "/status/", "/admin/")
    yield from ("/players/north/complain/", "/desk/players/north/sanction/")
    yield from ("/desk/", "/desk/decided/", "/desk/log/", "/desk/moderators/")
    api = ["me/", "me/export/", "matches/", "complaints/", "complaints/answer-times/", "sanctions/"]
    api += ["status/", "afterword/", "players/north/", "players/south/"]
    api += [f"moderation/{name}/" for name in ("complaints", "decided", "appeals", "log")]
    for case_id in (*CASE_IDS, other_case.pk):
        yield from (f"/desk/cases/{case_id}/", f"/complaints/{case_id}/note/")
        api.append(f"moderation/complaints/{case_id}/")
    for match in matches:
        yield from (f"/matches/{match.pk}/{page}" for page in ("", "talk/", "complain/"))
        routes = ("", "moves/", "record/", "kudos/", "talk/", "talk/state/")
        api += [f"matches/{match.pk}/{route}" for route in routes]
    yield from (f"/api/v1/{route}" for route in api)


def everything_sent_to(accused, browser, matches, other_case, letters):
    sent = {}
    for address in addresses(matches, other_case):
        answer = browser.get(address)
        sent[address] = answer.status_code, dict(answer.headers), answer.content
    for case_id in CASE_IDS:
        body = {"outcome": "dismissed", "answer": "No"}
        answer = Api(accused).post(f"moderation/complaints/{case_id}/decision/", body)
        sent[f"deciding {case_id}"] = answer.status_code, answer.content
    for name, kind in PLACES.items():
        keys = [str(accused.pk)] if name in ("lobby", "feed") else [match.pk for match in matches]
        sent[f"events of {name}"] = dict(kind.stamps(keys))
    pushes = Notice.objects.filter(player=accused, channel="push").order_by("pk")
    sent["push"] = list(pushes.values_list("writer", "facts", "due_at"))
    own = [letter for letter in letters if accused.email in letter.to]
    sent["mail"] = [(letter.subject, letter.body, letter.alternatives) for letter in own]
    return sent


@pytest.mark.parametrize("role", ["player", "moderator", "admin"])
@pytest.mark.slow
def test_the_accused_is_sent_the_same_bytes(role, clock, north, moderator, mail):
    south = make_player("south", is_moderator=role == "moderator", is_admin=role == "admin")
    finished, running = finished_with_words(north, south), play_turn(new_match(north, south))
    say(match=running, speaker=south, text="Your move")
    give_kudos(match=finished, giver=north, text="Thank you")
    # Its page lists north's other cases, and it gives a judge's own mail and counts some content.
    other_case = complain(finished_with_words(north, make_player("west")))
    browser = pages(south)
    browser.get("/settings/")

    def history(*, complaints, dismissed=False):
        with transaction.atomic():
            with mock.patch.object(Complaint._meta.pk, "get_default", side_effect=CASE_IDS):
                cases = [complain(match) for match in (finished, running) if complaints]
                if complaints:
                    cases.append(file_complaint(about=south, reporter=north, reason="spam"))
                    add_note(complaint=cases[1], text="And again")
            say(match=running, speaker=south, text="Still your move")
            assert [case.pk for case in cases] in ([], CASE_IDS)
            for _alert in ("halfway", "overdue"):
                clock.run(hours=2)
                raise_due_alerts()
            for case in cases if dismissed else []:
                decide(case, moderator, "dismissed")
            sent = everything_sent_to(south, browser, (finished, running), other_case, mail())
            transaction.set_rollback(True)
        clock.run(hours=-4)
        return sent

    without = history(complaints=False)
    assert without["/api/v1/me/export/"][0] == without[f"/matches/{running.pk}/"][0] == 200
    assert without[f"/desk/cases/{CASE_IDS[0]}/"][0] == (403 if role == "player" else 404)
    assert without[other_case.get_absolute_url()][0] == (403 if role == "player" else 200)
    assert (b"ginclub_overdue_complaints" in without["/api/v1/status/"][2]) == (role == "admin")
    for dismissed in (False, True):
        sent = history(complaints=True, dismissed=dismissed)
        for what, bytes_without in without.items():
            assert sent[what] == bytes_without, what


def test_a_moderator_who_files_cannot_judge_their_own_complaint(clock, moderator, south, mail):
    case = complain(finished_with_words(moderator, south))
    assert Api(moderator).get("moderation/complaints/").json()["results"] == []
    assert Api(moderator).get(f"moderation/complaints/{case.pk}/").status_code == 404
    assert mail() == []


def test_complaints_are_not_in_djangos_admin():
    registered = {model._meta.app_label for model in django_admin.site._registry}
    assert "games" in registered
    assert "moderation" not in registered
