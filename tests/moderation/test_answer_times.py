import pytest
from django.test import Client

from tests.harness.matches import new_match
from tests.moderation.complaints import complain, decide

WITHHELD = {"answered": 0, "in_time": 0, "overdue": 0, "median_seconds": None, "withheld": True}


def figures():
    seen = Client().get("/api/v1/complaints/answer-times/").json()
    return {key: seen[key] for key in WITHHELD}


def page():
    return Client().get("/complaints/answer-times/").text


@pytest.fixture
def answer(north, south, moderator, clock):
    def after(seconds, count):
        complaints = [complain(new_match(north, south)) for _ in range(count)]
        clock.run(seconds=seconds)
        for complaint in complaints:
            decide(complaint, moderator, "dismissed")

    return after


def test_the_figures_stand_as_of_midnight_and_say_so(answer, clock):
    answer(9000, 4)
    answer(5 * 3600, 1)
    assert figures() == WITHHELD
    assert "Nothing since then is counted yet" in page()
    clock.run(hours=5)
    shown = {"answered": 5, "in_time": 4, "overdue": 0, "median_seconds": 9000, "withheld": False}
    assert figures() == shown
    assert all(text in page() for text in ("4 of 5", "2 hours 30 minutes"))
    clock.run(days=89)
    assert figures() == shown
    clock.run(days=1)
    assert figures() == WITHHELD


def test_four_complaints_look_like_none(answer, clock):
    clock.run(days=1)
    with_none = page().partition("<main")[2].partition("</main>")[0]
    clock.run(days=-1)
    answer(60, 4)
    clock.run(days=1)
    assert figures() == WITHHELD
    assert with_none in page()


def test_a_complaint_that_is_overdue_counts_against_the_club(
    answer, north, south, moderator, clock
):
    answer(60, 4)
    late = complain(new_match(north, south))
    clock.run(days=2)
    before = figures()
    assert (before["answered"], before["overdue"]) == (4, 1)
    assert all(text in page() for text in ("4 of 5", "Overdue and unanswered"))
    decide(late, moderator)
    assert figures() == before
