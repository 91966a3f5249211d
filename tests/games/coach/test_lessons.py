from importlib import import_module

import pytest
from django.apps import apps

from games.coach.judging.assessments import Assessment
from games.coach.judging.reasons import Fault, Finding
from games.coach.models import Review, write_assessment
from games.coach.reports import lessons_in, mistakes_in
from games.rules.cards import parse_card
from games.rules.entries import Action, Move
from tests.harness.matches import new_match, play, resign, stacked_deck
from tests.harness.players import Api, pages
from tests.harness.reviews import BLUNDER, reviewed, work_out_reviews


@pytest.fixture
def careless(north, south):
    """North leaves a good card, breaks three melds, takes a useless king, and then a good one."""
    ours, theirs = "3h 4h 5h 9s 9c 9d Js Qs Ks 7d", "2s 2d Qc Kh 7s Kd 3c 7c 4s Ad"
    match = new_match(north, south, deck=stacked_deck(ours, theirs, "6h Qh 8h 8s 5c Jh Tc 5d"))
    play(match, "pass", "pass", "draw_stock", "discard 9s", "draw_stock", "discard Kd")
    play(match, "draw_upcard", "discard Qs", "draw_stock", "discard Qc")
    play(match, "draw_stock", "discard 4h", "draw_stock", "discard Kh", "draw_upcard")
    resign(match, north)
    work_out_reviews()
    return match


def test_one_habit_is_one_lesson_and_one_thing_was_done_well(north, careless, monkeypatch):
    path = f"matches/{careless.pk}/review/"
    review, text = Api(north).get(path).json(), pages(north).get(f"/{path}").text
    melds = [one for one in review["plays"] if one["kind"] == "melds"]
    first, *others = review["lessons"]
    assert (first["kind"], len(melds), len(others)) == ("melds", 3, 2)
    assert first["numbers"] == [one["number"] for one in sorted(melds, key=lambda p: -p["cost"])]
    assert first["cost"] == pytest.approx(sum(one["cost"] for one in melds))
    assert (text.count('class="mistake '), text.count("The same habit")) == (3, 2)
    assert "It came up 3 times" in text
    assert text.index(review["done_well"]["reason"]) < text.index("Worth learning")
    monkeypatch.setattr("games.coach.reports.MOST_LESSONS", 2)
    assert Api(north).get(path).json()["lessons"] == review["lessons"][:2]


def test_practice_takes_each_habit_in_turn_and_shows_the_cards(north, careless):
    plays = Api(north).get(f"matches/{careless.pk}/review/").json()["plays"]
    kinds = {one["number"]: one["kind"] for one in plays}
    mistakes = Api(north).get("me/mistakes/").json()["mistakes"]
    assert len({kinds[one["number"]] for one in mistakes[:3]}) == 3
    rows = pages(north).get("/practice/").text.split("row exercise")[1:]
    for row, mistake in zip(rows, mistakes, strict=True):
        assert all(f'data-card="{card}"' in row for card in mistake["held"])


@pytest.mark.both_databases
def test_a_review_of_the_last_release_is_worked_out_again(north, south):
    match = reviewed(north, south)
    path, solved = f"matches/{match.pk}/review/", {str(BLUNDER): "2027-01-01"}
    fresh = Api(north).get(path).json()
    old = {"number": BLUNDER, "held": "3h", "cost": 9.0, "finding": ["weaker_hand", 1, 2]}
    Review.objects.update(plays=[old], solved=solved)

    import_module("games.coach.migrations.0003_review_again").review_again(apps, None)
    assert Api(north).get(path).status_code == 202
    assert Api(north).get("me/accuracy/").json()["accuracy"] == fresh["accuracy"]
    assert {pages(north).get(page).status_code for page in (f"/{path}", "/practice/")} == {200}
    work_out_reviews()
    assert Api(north).get(path).json() == fresh
    assert Review.objects.get(player=north).solved == solved


def test_a_gin_that_was_thrown_away_is_not_praised(north, south):
    deck = stacked_deck("Ts Ks Kc 3h 3d 3c 7h 8h 9h Th", "2s 2d Qc Kh 7s 6d 4c 7c 4s Ad", "Kd")
    match = resign(play(new_match(north, south, deck=deck), "draw_upcard", "discard 3c"), north)
    work_out_reviews()
    review = Api(north).get(f"matches/{match.pk}/review/").json()
    assert ([one["kind"] for one in review["lessons"]], review["done_well"]) == (["gin"], None)


def test_a_card_that_is_kept_too_long_is_one_lesson_whatever_is_thrown():
    def stored(number, fault, better):
        played, better = (Move(Action.DISCARD, 0, parse_card(card)) for card in ("2c", better))
        return write_assessment(
            number, Assessment(0, None, played, 9 - number, better, Finding(fault, 1, 2))
        )

    faults = (Fault.KEPT_DEADWOOD, "Kc"), (Fault.LOST_OUTS, "Kc"), (Fault.LOST_OUTS, "4d")
    review = Review(plays=[stored(number, *one) for number, one in enumerate(faults)])
    lessons = [(one.habit.kind, one.numbers) for one in lessons_in(mistakes_in([review]))]
    assert lessons == [("high-cards", [0, 1]), ("open-runs", [2])]
