"""A player with many matches gets few mails, and is told of each turn in time."""

from datetime import date, timedelta

import pytest

from games.clock.absences import book_absence
from games.clock.extensions import set_patience
from games.models import Match
from games.notices import word_result
from games.play.expiry import expire_due_turns
from ginclub.notices.models import Notice
from ginclub.notices.preferences import change_preferences
from lobby.championships.actions.stages import start_now
from tests.harness.matches import new_match, play, play_turn, resign
from tests.lobby.championships.cup import Cup

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def told(north, sent):
    return lambda player=north: [mail for mail in sent() if mail.to == [player.email]]


@pytest.fixture
def six_turns(north, south, clock):
    """North's, begun so far apart. The clock stops at the start of the last."""

    def start(*, apart=timedelta(seconds=10), **terms):
        matches = []
        for number in range(6):
            clock.run(seconds=apart.total_seconds() if number else 0)
            matches.append(play(new_match(north, south, **terms), "pass", "pass"))
        return matches

    return start


def subjects(mails):
    return [mail.subject for mail in mails]


def watch(clock, told, times, **step):
    mails = []
    for _ in range(times):
        clock.run(**step)
        expire_due_turns()
        mails += told()
    return mails


@pytest.mark.both_databases
def test_reminders_within_an_hour_come_in_one_mail_when_the_first_is_due(six_turns, clock, told):
    matches = six_turns(apart=timedelta(minutes=15))
    told()
    clock.run(hours=17, minutes=56)
    assert not told()
    [mail] = watch(clock, told, 1, minutes=1)
    assert mail.subject == "Time is running out in 5 matches"
    assert [match.pk in mail.body for match in matches] == [True] * 5 + [False]
    assert subjects(watch(clock, told, 8, minutes=15)) == ["Time is running out against south"]


def test_with_a_digest_all_reminders_before_it_come_in_one_mail(north, six_turns, clock, told):
    change_preferences(player=north, changes={"digest_hour": 11})
    six_turns(apart=timedelta(minutes=40))
    assert subjects(watch(clock, told, 20, hours=1)) == [
        "Time is running out in 6 matches",
        "Your turn in 6 matches",
    ]


def test_misses_keep_to_the_hourly_limit_and_are_told_once(six_turns, clock, told):
    six_turns()
    clock.run(hours=23, minutes=59)
    told()
    assert not watch(clock, told, 6, seconds=10)
    assert subjects(watch(clock, told, 4, hours=1)) == ["You missed a turn in 6 matches"]


@pytest.mark.parametrize("on_timeout", ["pass", "forfeit"])
def test_misses_wait_for_the_digest(north, six_turns, clock, told, on_timeout):
    change_preferences(player=north, changes={"digest_hour": 18})
    six_turns(on_timeout=on_timeout)
    clock.run(hours=23)
    told()
    assert not watch(clock, told, 6, hours=1)
    assert subjects(watch(clock, told, 2, hours=1)) == ["You missed a turn in 6 matches"]


@pytest.mark.parametrize(
    ("off", "subject"),
    [
        ({}, "Your turn against south · You missed a turn in 6 matches"),
        ({"result": []}, "Your turn against south"),
        ({"turn": []}, "You missed a turn in 6 matches"),
    ],
)
def test_turns_and_misses_share_a_mail_as_far_as_each_is_wanted(
    north, south, six_turns, clock, told, off, subject
):
    six_turns()
    change_preferences(player=north, changes=off)
    clock.run(days=1)
    expire_due_turns()
    new_match(north, south)
    assert subjects(told()) == [subject]


def test_an_opponents_no_show_is_no_miss_of_ones_own(north, south, clock, told):
    for pair in ((north, south), (south, north)) * 2:
        new_match(*pair)
    mails = subjects(watch(clock, told, 1, days=1))
    assert [subject for subject in mails if "missed" in subject] == [
        "You missed a turn in 2 matches"
    ]
    assert len(mails) == 3


def test_the_end_of_an_absence_tells_of_the_turns_that_wait(north, south, clock, told):
    play(new_match(north, south), "pass", "pass")
    told()
    book_absence(player=north, days=2)
    assert not watch(clock, told, 1, days=2, seconds=-1)
    [mail] = watch(clock, told, 1, seconds=1)
    assert mail.subject == "Your time away is over"
    assert "south · Move by 7 January, 12:00 UTC." in mail.body
    assert not watch(clock, told, 3, hours=1)


def test_an_absence_that_runs_into_another_is_not_over(north, south, clock, told):
    set_patience(match=new_match(south, north), player=north, always_wait=True)
    for day in (5, 6):
        book_absence(player=north, days=1, first_day=date(2027, 1, day))
    assert not watch(clock, told, 1, days=2)
    [mail] = watch(clock, told, 1, hours=12)
    assert "No turn waits for you yet." in mail.body


def test_a_player_with_no_match_is_not_called_back(north, clock, told):
    book_absence(player=north, days=1)
    assert not watch(clock, told, 1, days=1)
    assert not Notice.objects.filter(channel="mail").exists()


def test_a_result_is_not_worded_for_a_player_who_has_just_left(north, south):
    match = new_match(north, south)
    resign(match, south)
    Match.objects.update(host=None)
    assert word_result(north, {"match": match.pk}) is None


@pytest.mark.parametrize("digest_hour", [None, 18])
def test_a_championships_first_turns_are_in_the_turn_mail(db, clock, told, digest_hour):
    cup = Cup(5, start=False)
    for player in cup.players:
        change_preferences(player=player, changes={"digest_hour": digest_hour})
    start_now(championship_id=cup.id, admin=cup.admin)
    clock.run(hours=6 if digest_hour else 0)
    player = max(cup.players, key=lambda one: Match.objects.waiting_for(one).count())
    [mail] = [mail for mail in told(player) if mail.subject.startswith("Your turn")]
    waiting = Match.objects.waiting_for(player)
    assert len(waiting) > 1
    assert all(match.pk in mail.body for match in waiting)


@pytest.mark.parametrize("reminder", [["mail"], []])
def test_a_turn_that_the_stage_cuts_short_is_told_in_time_and_says_why(db, clock, told, reminder):
    cup = Cup(3, stage_days=3)
    match = cup.match(0, 1)
    player = match.player_at(1 - match.turn)
    change_preferences(player=player, changes={"digest_hour": 18, "reminder": reminder})
    clock.run(days=2, hours=19)
    told(player)  # of the other match, if the lot gave them its first turn
    play_turn(match)
    clock.run(hours=4, minutes=1)
    [mail] = [mail for mail in told(player) if match.pk in mail.body]
    assert "Move by 7 January, 12:00 UTC.\nThe stage ends then." in mail.body
