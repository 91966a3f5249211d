import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock

import pytest
from django.db import connection

from ginclub.errors import Conflict
from ginclub.text.times import iso
from lobby.afterword.kudos import give_kudos
from moderation.cases import decisions
from moderation.models import Act, Complaint, Sanction
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import authority, complain, decide, finished_with_words


def post_decision(judge, case, **body):
    body = {"outcome": "upheld", "answer": "You are right"} | body
    return Api(judge).post(f"moderation/complaints/{case.pk}/decision/", body)


def test_the_reporter_gets_the_answer_on_the_site_and_by_notice(match, north, moderator, mail):
    assert post_decision(moderator, complain(match)).status_code == 200
    [own] = Api(north).get("complaints/").json()["results"]
    assert (own["status"], own["answer"]) == ("upheld", "You are right")
    assert "You are right" in pages(north).get("/complaints/").text
    assert [letter.to for letter in mail() if "You are right" in letter.body] == [[north.email]]


@pytest.mark.parametrize(("reason", "told"), [("mockery", True), ("stalling", False)])
def test_the_accused_learns_why_points_went_but_not_from_which_match(
    match, south, moderator, mail, reason, told
):
    case = decide(complain(match, reason), moderator)
    letters = "".join(letter.body for letter in mail() if letter.to == [south.email])
    for text in (letters, pages(south).get("/complaints/").text):
        assert ("you lose the 1 Authority" in text) == told
        assert not any(secret in text for secret in (match.pk, case.pk, case.answer, "north"))
    listed = Api(south).get("revocations/").json()["results"]
    assert listed == [{"category": reason, "at": iso(case.decided_at)}] * told
    assert Api(south).get("me/export/").json()["revocations"] == listed


@pytest.mark.parametrize(
    ("reason", "body", "revoked"),
    [
        ("rudeness", {}, True),
        ("mockery", {"revoke_kudos": False}, True),
        ("stalling", {"revoke_kudos": True}, False),
        ("other", {"sanction": None}, False),
        ("other", {"revoke_kudos": True}, True),
        ("rudeness", {"outcome": "dismissed"}, False),
    ],
)
def test_when_the_kudos_of_the_accused_is_revoked(
    match, north, south, moderator, reason, body, revoked
):
    give_kudos(match=match, giver=north, text="Thank you")
    assert post_decision(moderator, complain(match, reason), **body).status_code == 200
    assert authority(north, south) == ([1, 2] if revoked else [3, 3])


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ({"outcome": "open"}, (400, "malformed")),
        ({"answer": " "}, (400, "malformed")),
        ({"answer": "a" * 1001}, (400, "text_too_long")),
        ({"sanction": "exile"}, (400, "malformed")),
        ({"outcome": "dismissed", "sanction": "mute"}, (400, "sanction_without_cause")),
        ({"sanction": "ban"}, (403, "not_an_admin")),
    ],
)
def test_a_refused_decision_changes_nothing(match, moderator, body, refused):
    assert refusal(post_decision(moderator, complain(match), **body)) == refused
    assert (Complaint.objects.get().status, Act.objects.count()) == ("open", 0)


def test_the_form_drops_the_sanction_that_it_hides_when_dismissing(match, moderator):
    case = complain(match)
    form = {"outcome": "dismissed", "answer": "No", "sanction": "mute"}
    assert pages(moderator).post(case.get_absolute_url(), form).status_code == 302
    assert (Complaint.objects.get().status, Sanction.objects.count()) == ("dismissed", 0)


def test_the_second_moderator_is_told_that_it_is_done_and_keeps_their_words(
    match, moderator, admin
):
    case = decide(complain(match), admin)
    form = {"outcome": "dismissed", "answer": "My own view"}
    page = pages(moderator).post(case.get_absolute_url(), form)
    assert page.status_code == 409
    for shown in ("already been decided", "We have looked into it", "My own view"):
        assert shown in page.text


@pytest.mark.django_db(transaction=True)
def test_of_two_moderators_deciding_together_one_is_told_that_it_is_done(north, south):
    judges = [make_player(name, is_moderator=True) for name in ("first", "second")]
    case = complain(finished_with_words(north, south))
    both_found_it_open = threading.Barrier(2)

    def linger(text, **limits):
        """If nothing keeps the other out, it gets here too. If something does, the wait ends."""
        with suppress(threading.BrokenBarrierError):
            both_found_it_open.wait(timeout=1)
        return text

    def attempt(judge):
        try:
            return decide(case, judge, answer=judge.name).answer
        except Conflict as refused:
            return refused.code
        finally:
            connection.close()

    with mock.patch.object(decisions, "clean_words", linger), ThreadPoolExecutor() as threads:
        results = sorted(threads.map(attempt, judges))
    assert results == ["already_decided", Complaint.objects.get().answer]
    assert Act.objects.count() == 1
