"""Presence, the throttle, the digest and quiet hours. The clock starts at noon, UTC."""

from datetime import UTC, datetime, time, timedelta

import pytest
from allauth.account.models import EmailAddress

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.notices.models import OPTIONAL_KINDS, NoticeKind
from ginclub.notices.preferences import change_preferences
from ginclub.state import presence
from ginclub.state.uptime import clock_set_back
from tests.harness.matches import new_match, play
from tests.harness.players import Api

pytestmark = pytest.mark.usefixtures("clock")


def choose(player, **changes):
    change_preferences(player=player, changes=changes)


def subjects(mails):
    return [mail.subject for mail in mails]


def test_a_call_waits_while_its_player_is_at_that_table_and_goes_when_they_leave(
    north, south, clock, sent
):
    visit = presence.arrive(north.pk, [new_match(north, south).place])
    assert not sent()
    clock.run(seconds=5)
    assert not sent()
    presence.leave(visit)
    clock.run(seconds=1)
    assert len(sent()) == 1


def test_a_tab_left_open_holds_a_call_two_minutes_and_never_drops_it(north, south, clock, sent):
    visit = presence.arrive(north.pk, [new_match(north, south).place])
    for seconds in (0, 60, 59):
        clock.run(seconds=seconds)
        presence.stay(visit)
        assert not sent()
    clock.run(seconds=1)
    assert len(sent()) == 1


def test_the_api_another_table_and_the_opponent_are_no_presence(north, south, sent):
    match = new_match(north, south)
    assert Api(north).get(f"matches/{match.pk}/").status_code == 200
    presence.arrive(north.pk, ["table:another"])
    presence.arrive(south.pk, [match.place])
    assert len(sent()) == 1


@pytest.mark.parametrize(("limit", "gap"), [(86400, 3600), (48, 2)])
def test_one_turn_mail_in_a_24th_of_the_limit_lists_every_match_that_waits(
    north, south, settings, clock, sent, limit, gap
):
    settings.GINCLUB_DAILY_SECONDS = limit
    first = new_match(north, south)
    assert len(sent()) == 1
    clock.run(seconds=gap - 1)
    second, played = new_match(north, south), new_match(north, south)
    assert not sent()
    play(played, "pass")
    assert [mail.to for mail in sent()] == [[south.email]]
    clock.run(seconds=1)
    [mail] = sent()
    assert mail.subject == "Your turn in 2 matches"
    assert mail.body.index(first.pk) < mail.body.index(second.pk)
    assert played.pk not in mail.body
    clock.run(seconds=gap)
    assert not sent()


def test_turns_that_span_several_batches_make_one_mail(north, south, sent, monkeypatch):
    monkeypatch.setattr("ginclub.notices.lease.BATCH", 2)
    matches = [new_match(north, south) for _ in range(5)]
    [mail] = sent()
    assert all(match.pk in mail.body for match in matches)


def test_a_mail_lists_the_twenty_nearest_turns_and_counts_the_rest(north, south, clock, sent):
    matches = []
    for _ in range(23):
        matches.append(new_match(north, south))
        clock.run(seconds=1)
    [mail] = sent()
    assert mail.subject == "Your turn in 23 matches"
    for part in (mail.body, mail.alternatives[0].content):
        assert [match.pk in part for match in matches] == [True] * 20 + [False] * 3
        assert "3 more matches" in part
    clock.run(hours=1)
    assert not sent()


def test_a_system_clock_set_back_makes_no_wait_longer(north, south, clock, sent, tell):
    new_match(north, south)
    sent()
    new_match(north, south)
    assert not sent()
    tell(north, "A result")
    clock.run(hours=-1)
    clock_set_back.send(None, by=timedelta(hours=1))
    assert subjects(sent()) == ["A result"]
    clock.run(hours=1)
    assert subjects(sent()) == ["Your turn in 2 matches"]


def test_the_throttle_holds_no_reminder(north, south, clock, sent):
    new_match(north, south)
    sent()
    clock.run(hours=19)
    new_match(north, south)
    assert subjects(sent()) == ["Your turn in 2 matches"]
    clock.run(minutes=12)
    assert subjects(sent()) == ["Time is running out against south"]


def test_a_digest_comes_at_its_hour_in_the_players_zone(north, south, clock, sent):
    Player.objects.filter(pk=north.pk).update(time_zone="Europe/Moscow")
    choose(north, digest_hour=21)
    for _ in range(2):
        new_match(north, south)
        assert not sent()
        clock.run(hours=2, minutes=59)
    assert not sent()
    clock.run(minutes=2)
    assert subjects(sent()) == ["Your turn in 2 matches"]


@pytest.mark.parametrize(
    ("reminder", "subject"),
    [(["mail"], "Time is running out against south"), ([], "Your turn against south")],
)
def test_a_digest_never_costs_a_turn(north, south, clock, sent, reminder, subject):
    choose(north, digest_hour=12, reminder=reminder)
    new_match(north, south)
    assert not sent()
    clock.run(hours=19, minutes=12)
    assert subjects(sent()) == [subject]


def test_giving_up_the_digest_frees_the_calls_that_wait_for_it(north, south, sent):
    choose(north, digest_hour=9)
    new_match(north, south)
    assert not sent()
    choose(north, digest_hour=None)
    assert len(sent()) == 1


@pytest.mark.parametrize("kind", sorted(set(OPTIONAL_KINDS) - {NoticeKind.REMINDER}))
def test_quiet_hours_hold_every_kind_but_what_was_asked_for(north, clock, sent, tell, kind):
    choose(north, quiet_hours={"start": "11:00", "end": "15:00"})
    tell(north, kind=kind)
    send_account_mail(address=north.email, player=north, message=Message("Code", [], "", ""))
    assert subjects(sent()) == ["Code"]
    clock.run(hours=2, minutes=59)
    assert not sent()
    clock.run(minutes=1)
    assert subjects(sent()) == ["News"]


def test_a_notice_of_moderation_waits_for_the_address_to_be_confirmed(north, clock, sent, tell):
    address = EmailAddress.objects.get(user=north)
    EmailAddress.objects.update(verified=False)
    tell(north, kind=NoticeKind.MODERATION)
    assert not sent()
    address.save()
    assert len(sent()) == 1


@pytest.mark.parametrize("set_in_mid_turn", [False, True])
def test_quiet_hours_bring_a_reminder_forward(north, south, clock, sent, set_in_mid_turn):
    night = {"start": "23:00", "end": "08:00"}
    choose(north, quiet_hours=None if set_in_mid_turn else night)
    new_match(north, south)
    if set_in_mid_turn:
        choose(north, quiet_hours=night)
    sent()
    clock.run(hours=10, minutes=29)
    assert not sent()
    clock.run(minutes=1)
    assert subjects(sent()) == ["Time is running out against south"]
    clock.run(hours=12)
    assert not sent()


@pytest.mark.parametrize(("end", "wakes"), [("08:00", False), ("13:00", True)])
def test_a_reminder_too_late_to_bring_forward_wakes_only_to_save_the_turn(
    north, south, clock, sent, end, wakes
):
    new_match(north, south)
    sent()
    clock.run(hours=19)
    choose(north, quiet_hours={"start": "23:00", "end": end})
    clock.run(minutes=12)
    assert len(sent()) == wakes
    clock.run(minutes=48)
    assert len(sent()) == (not wakes)


def test_quiet_hours_follow_the_wall_clock_into_summer_time():
    player = Player(time_zone="Europe/Berlin", quiet_from=time(23), quiet_until=time(8))
    hours = quiet.around(player, datetime(2027, 3, 28, 2, tzinfo=UTC))
    assert hours == (datetime(2027, 3, 27, 22, tzinfo=UTC), datetime(2027, 3, 28, 6, tzinfo=UTC))
