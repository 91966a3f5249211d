from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clock.absences import book_absence
from games.clock.deadlines import Timekeeper, elapsed_at
from games.clock.extensions import give_time, table_closed
from games.log.audit import differences
from games.play.expiry import expire_due_turns
from ginclub.errors import Conflict
from ginclub.state import presence
from ginclub.state.uptime import Span
from tests.harness.matches import fresh, new_match, play, play_turn
from tests.harness.players import Api, pages, refusal

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def match(clock, north, south):
    return play(new_match(north, south), "pass", "pass")


def reasons(match):
    return [row.data["reason"] for row in match.log.all() if "reason" in row.data]


def test_the_waiting_player_gives_a_limit_up_to_seven_times_a_turn(match, north, south):
    path = f"matches/{match.pk}/gift/"
    assert refusal(Api(north).post(path)) == (409, "your_turn")
    assert [Api(south).post(path).status_code for _ in range(8)] == [200] * 7 + [409]
    assert fresh(match).deadline == match.deadline + 7 * DAY
    assert "south gave you more time (×7)." in pages(north).get(match.get_absolute_url()).text
    assert 'id="gift" disabled' in pages(south).get(match.get_absolute_url()).text
    play_turn(match)
    assert Api(north).post(path).json()["gifts"] == 1


def test_the_clock_gives_for_a_player_who_always_waits(clock, match, south):
    answer = Api(south).request("PUT", f"matches/{match.pk}/partner/", {"always_wait": True})
    assert answer.json()["always_wait"]
    for _ in range(8):
        assert fresh(match).turn == 0
        clock.run(days=1)
        expire_due_turns()
    assert (fresh(match).turn, reasons(match)) == (1, ["gift"] * 7)


def test_an_absence_pauses_the_turn_and_ends_by_itself(clock, match, north, south):
    clock.run(hours=20)
    booked = Api(north).post("me/away/", {"days": 3}).json()
    assert Api(south).get(f"matches/{match.pk}/partner/").json()["back_at"] == booked["end"]
    assert (fresh(match).deadline, reasons(match)) == (match.deadline + 3 * DAY, ["away"])
    clock.run(days=3, hours=3)
    expire_due_turns()
    assert fresh(match).turn == 0
    assert Api(south).get(f"matches/{match.pk}/partner/").json()["back_at"] is None
    clock.run(hours=1)
    expire_due_turns()
    assert fresh(match).turn == 1


def test_a_turn_that_begins_in_an_absence_runs_from_its_end(clock, match, south):
    absence = book_absence(player=south, days=5)
    clock.run(hours=2)
    assert play_turn(match).deadline == absence.end + DAY
    assert play_turn(match).turn == 0  # they may still move


def test_a_booking_first_shows_what_it_does_not_cover(match, north, south):
    strict = new_match(north, south, on_timeout="forfeit")
    form = {"first_day": "2027-01-04", "days": 20}
    preview = pages(north).get("/settings/away/", form).text
    assert strict.pk in preview
    assert match.pk not in preview
    assert Api(north).get("me/away/").json()["days_left"] == 21
    pages(north).post("/settings/away/", form)
    away = Api(north).get("me/away/").json()
    assert (away["days_left"], away["not_covered"]) == (1, [strict.pk])
    assert fresh(strict).deadline == strict.deadline


def test_absences_are_at_most_21_days_in_any_365(clock, north):
    def book(days, first_day):
        return Api(north).post("me/away/", {"days": days, "first_day": first_day})

    assert book(14, "2027-12-01").status_code == 201
    assert refusal(book(1, "2027-12-05")) == (409, "already_away")
    assert refusal(book(8, "2027-02-01")) == (409, "too_long_away")
    assert refusal(book(1, "2027-01-03")) == (400, "bad_start")
    assert book(7, "2027-02-01").status_code == 201
    clock.run(days=400)
    assert book(7, "2028-02-10").status_code == 201


def close_table(match, player):
    presence.leave(presence.arrive(player.pk, [match.place]))
    table_closed(player.pk, match.pk)


def test_a_closed_live_table_is_waited_for_a_minute_three_times(clock, north, south):
    match = new_match(north, south, pace="live")
    for _ in range(3):
        clock.run(seconds=20)
        close_table(match, north)
        assert fresh(match).deadline == timezone.now() + timedelta(seconds=60)
    clock.run(seconds=20)
    close_table(match, north)
    assert reasons(match) == ["reconnect"] * 3
    assert differences(fresh(match)) == []


def test_only_the_last_table_page_counts(clock, north, south):
    match = new_match(north, south, pace="live")
    presence.arrive(north.pk, [match.place])
    close_table(match, north)
    assert reasons(match) == []


def test_a_table_closed_off_turn_is_waited_for_when_the_turn_comes(clock, north, south):
    match = new_match(north, south, pace="live")
    close_table(match, south)
    clock.run(seconds=10)
    assert play(match, "pass").deadline == timezone.now() + timedelta(seconds=50)


def test_the_sweep_waits_for_a_table_closed_at_the_last_moment(clock, north, south):
    match = new_match(north, south, pace="live")
    clock.run(seconds=29)
    presence.leave(presence.arrive(north.pk, [match.place]))
    clock.run(seconds=1)
    expire_due_turns()
    assert fresh(match).deadline == timezone.now() + timedelta(seconds=59)


@given(st.integers(1, 50), st.lists(st.tuples(st.integers(-20, 90), st.integers(1, 30))))
def test_time_is_counted_hour_by_hour_outside_all_pauses(length, pauses):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    paused = {hour for first, hours in pauses for hour in range(first, first + hours)}
    last_running_hour = [hour for hour in range(200) if hour not in paused][length - 1]
    spans = [Span(start + first * HOUR, start + (first + hours) * HOUR) for first, hours in pauses]
    assert elapsed_at(start, length * HOUR, spans) == start + (last_running_hour + 1) * HOUR


STEPS = st.lists(st.tuples(st.sampled_from(["run", "down", "gift", "away"]), st.integers(1, 30)))


@settings(max_examples=60)
@given(steps=STEPS)
def test_gifts_absences_and_outages_never_shorten_a_turn_or_count_twice(
    clock, match, north, south, steps
):
    clock.traveller.move_to(match.turn_started_at)
    with transaction.atomic():
        hour, gifts, paused, last = 0, 0, set(), match.deadline
        for step, size in steps:
            if step == "run":
                clock.run(hours=size)
                hour += size
            elif step == "down":
                clock.go_down(hours=size)
                clock.come_back()
                paused |= set(range(hour, hour + size))
                hour += size
            elif step == "gift" and gifts < 7:
                give_time(match_id=match.pk, player=south)
                gifts += 1
            elif step == "away":
                days = size % 3 + 1
                with suppress(Conflict):
                    book_absence(player=north, days=days)
                    paused |= set(range(hour, hour + 24 * days))
            expire_due_turns()
            due = [h for h in range(3000) if h not in paused][24 * (1 + gifts) - 1] + 1
            assert fresh(match).turn == (1 if hour >= due else 0)
            if hour >= due:
                break
            deadline = Timekeeper().deadline(fresh(match))
            assert last <= deadline == match.turn_started_at + due * HOUR
            last = deadline
        assert differences(fresh(match)) == []
        transaction.set_rollback(True)
