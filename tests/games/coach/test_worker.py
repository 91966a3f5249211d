from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from games.coach import worker
from games.models import ClubPlayer
from ginclub.celery import app
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, make_player
from tests.harness.reviews import work_out_reviews


@pytest.mark.parametrize(("late_by", "pauses"), [([0], 1), ([0.004, 0], 2), ([0.004] * 9, 5)])
def test_the_coach_rests_longer_while_other_threads_have_work(settings, late_by, pauses):
    settings.GINCLUB_EMBEDDED = True
    readings = [moment for late in late_by for moment in (0, worker.PAUSE + late)]
    with mock.patch.object(worker, "time") as time:
        time.monotonic.side_effect = readings
        worker.rest()
    assert time.sleep.call_count == pauses


def test_in_a_worker_the_coach_rests_only_while_another_sweep_runs(settings):
    settings.GINCLUB_EMBEDDED = False
    app.loader.import_default_modules()
    pauses = []

    def review():
        with (
            mock.patch.object(worker, "time", **{"monotonic.return_value": 0}) as time,
            mock.patch("games.coach.tasks.work_out_due_reviews", worker.rest),
        ):
            app.tasks["games.coach.tasks.review_hands"]()
        pauses.append(time.sleep.call_count)

    def send_mail_meanwhile(channel):
        with ThreadPoolExecutor() as threads:
            threads.submit(review).result()

    review()
    with mock.patch("ginclub.notices.tasks.send_due", send_mail_meanwhile):
        app.tasks["ginclub.notices.tasks.send_due_mail"]()
    review()
    assert pauses == [0, 1, 0]


def lost(player):
    return resign(new_match(player, ClubPlayer.NOVICE), player)


def worked_out(meanwhile=lambda done: None):
    done, work_out = [], worker._work_out

    def watched(review):
        work_out(review)
        done.append(review)
        meanwhile(done)

    with mock.patch.object(worker, "_work_out", watched):
        work_out_reviews()
    return done


@pytest.mark.both_databases
def test_a_program_that_keeps_playing_holds_nobody_up(north, south):
    program = make_player("program")
    for player in (north, north, south, program, program):
        lost(player)
    done = worked_out(lambda done: len(done) < 4 and lost(program))
    assert [review.player.name for review in done] == [
        *("program", "south", "north"),
        *("program", "north"),
        *["program"] * 3,
    ]


def test_the_review_that_a_player_is_looking_at_goes_before_their_others(clock, north):
    oldest, middle, newest = (lost(north).pk for _ in range(3))
    clock.run(seconds=1)
    assert Api(north).get(f"matches/{oldest}/review/").status_code == 202
    assert [review.match_id for review in worked_out()] == [oldest, newest, middle]
