from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.models import Match
from games.play.moves import resign_everywhere
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from lobby.championships.actions import stages
from lobby.championships.actions.entering import withdraw
from lobby.championships.actions.stages import advance_championships
from lobby.championships.models import Championship, Pairing
from lobby.members.blocks import block
from lobby.ratings.models import Rating
from tests.harness.matches import play_turn, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.lobby.championships.cup import Cup, audit, suspend, wait


def test_from_entries_through_two_stages_to_a_champion_and_the_next_edition(clock, sent):
    cup = Cup(7, start=False, starts_at=timezone.now() + timedelta(days=1), repeat=True)
    for number, player in enumerate(cup.players):
        Rating.objects.create(player=player, mean=1700 - number)
    wait(clock, hours=23)
    assert (cup.read()["status"], cup.read()["stages"]) == ("open", [])
    wait(clock, hours=1)

    assert [sorted(row["name"] for row in group["standings"]) for group in cup.groups()] == [
        ["p0", "p3", "p4"],
        ["p1", "p2", "p5", "p6"],
    ]
    assert cup.read()["stages"][0]["ends_at"] == "2027-02-02T12:00:00Z"
    terms = {
        (m.rated, m.parsed_rules.target, m.rules["hands_at_once"]) for m in Match.objects.all()
    }
    assert terms == {(True, 100, 5)}
    assert len({match.secret for match in Match.objects.all()}) == 3 + 6
    clock.run(hours=1)
    assert [mail.subject for mail in sent()].count("Winter Cup has begun") == 7

    cup.resign_to_lower_numbers()
    wait(clock, hours=1)
    assert cup.points(0) == {"p0": 2, "p3": 1, "p4": 0, "p1": 3, "p2": 2, "p5": 1, "p6": 0}
    assert cup.points(1) == {"p0": 0, "p1": 0}
    told = "\n".join(mail.subject + mail.body for mail in sent())
    assert told.count("You play: ") == 2
    assert told.count("Your place in the group: ") == 5

    cup.resign_to_lower_numbers()
    wait(clock, hours=1)
    assert (cup.read()["status"], cup.read()["champion"]) == ("finished", "p0")
    assert [title["id"] for title in cup.api.get("players/p0/").json()["titles"]] == [cup.id]
    assert sum("The champion is p0." in mail.body for mail in sent()) == 6
    assert exported(cup.players[6])["championships"] == [cup.read()]

    following, _ = cup.api.get("championships/").json()["results"]
    assert (following["edition"], following["status"]) == (2, "open")
    assert following["starts_at"] == "2027-01-12T15:00:00Z"
    assert cup.api.request("DELETE", f"championships/{following['id']}/").status_code == 204
    assert Championship.objects.count() == 2
    logged = {
        act["kind"]: act["championship"] for act in cup.api.get("moderation/log/").json()["results"]
    }
    assert logged == {"championship_founded": cup.id, "championship_stopped": following["id"]}
    assert "Winter Cup, no. 2" in pages(cup.admin).get("/desk/log/").text


def test_with_fewer_than_three_who_may_play_it_is_called_off_and_they_are_told(clock, sent):
    cup = Cup(4, start=False)
    assert Api(cup.players[0]).request("DELETE", cup.path + "entry/").status_code == 204
    suspend(cup.players[1])
    assert cup.api.post(cup.path + "start/").json()["status"] == "called_off"
    mails = sent()
    assert [mail.subject for mail in mails] == ["Winter Cup is called off"] * 3
    assert "Fewer than three" in mails[0].body
    assert not Match.objects.exists()


def test_who_may_enter_and_when(north, south):
    cup = Cup(3, start=False)
    suspend(south)
    assert refusal(Api(south).post(cup.path + "entry/")) == (403, "suspended")
    with mock.patch("lobby.championships.actions.entering.MOST_ENTRANTS", 3):
        assert refusal(Api(north).post(cup.path + "entry/")) == (409, "full")
        assert Api(cup.players[0]).post(cup.path + "entry/").json()["entered"]
    assert [cup.api.post(cup.path + "start/").status_code for _ in range(2)] == [200, 200]
    assert Match.objects.count() == 3
    assert refusal(Api(north).post(cup.path + "entry/")) == (409, "entries_closed")
    assert refusal(cup.api.request("DELETE", cup.path)) == (409, "started")


def test_bad_terms_are_refused_by_their_cause(db):
    admin = Api(make_player("admin", is_admin=True))
    for terms, cause in [
        ({"name": " "}, "name"),
        ({"name": "x" * 61}, "60 characters"),
        ({"starts_at": "2001-01-01T00:00Z"}, "future"),
        ({"starts_at": "9999-01-01T00:00Z"}, "within a year"),
        ({"stage_days": 0}, "stage"),
        ({"stage_days": "nan"}, "stage"),
        ({"group_size": 2}, "group_size"),
        ({"group_size": 11}, "group_size"),
        ({"rules": {"hands_at_once": 9}}, "hands_at_once"),
        ({"rules": {"target": 50}, "rated": True}, "100 or more"),
    ]:
        answer = admin.post("championships/", {"name": "Cup"} | terms)
        assert answer.status_code == 400, terms
        assert cause in answer.json()["error"]["message"]
    assert not Championship.objects.exists()
    usual = admin.post("championships/", {"name": "Cup", "repeat": None}).json()
    defaults = {"stage_days": 28, "group_size": 6, "rated": True, "repeat": False, "stages": []}
    assert usual | defaults == usual
    short = admin.post("championships/", {"name": " Blitz\n cup", "rules": {"target": 50}}).json()
    assert (short["name"], short["rated"], short["rules"]["hands_at_once"]) == (
        "Blitz cup",
        False,
        5,
    )


@pytest.mark.parametrize("how", ["withdraws", "leaves", "is banned", "is suspended"])
def test_a_winner_who_may_not_go_on_gives_way_and_their_results_stand(clock, how):
    cup = Cup(6, start=False, group_size=3)
    for number, player in enumerate(cup.players):
        Rating.objects.create(player=player, mean=1700 - number)
    cup.api.post(cup.path + "start/")
    best = cup.players[0]
    for other in (3, 4):
        resign(cup.match(0, other), cup.players[other])

    if how == "withdraws":
        withdraw(championship_id=cup.id, player=best)
    elif how == "leaves":
        delete_account(player=best, typed_name="p0")
    elif how == "is banned":
        Player.objects.filter(pk=best.pk).update(banned_at=timezone.now())
    else:
        suspend(best)
    cup.resign_to_lower_numbers()
    advance_championships()

    rows = cup.groups(0)[0]["standings"]
    assert [(row["name"], row["points"], row["withdrawn"], row["won_group"]) for row in rows] == [
        (None if how == "leaves" else "p0", 2, True, False),
        ("p3", 1, False, True),
        ("p4", 0, False, False),
    ]
    assert cup.points(1).keys() == {"p1", "p3"}


def test_a_withdrawal_loses_what_is_unfinished_and_the_last_one_left_is_champion(clock):
    cup = Cup(4, group_size=3)
    first, second = ([row["name"] for row in group["standings"]] for group in cup.groups())
    play_turn(Match.objects.of(Player.objects.named(second[1])).get())
    for name in (*first, second[0]):
        Api(Player.objects.named(name)).request("DELETE", cup.path + "entry/")
    advance_championships()
    assert cup.points() == {first[0]: 0, first[1]: 1, second[0]: 0, second[1]: 1}
    assert (cup.read()["champion"], len(cup.read()["stages"])) == (second[1], 1)


def test_a_block_stops_no_pairing_and_is_not_revealed(db):
    cup = Cup(3, start=False)
    block(player=cup.players[0], other=cup.players[1])
    cup.api.post(cup.path + "start/")
    talk = f"matches/{cup.match(0, 1).pk}/talk/"
    assert Api(cup.players[1]).post(talk, {"text": "Hello"}).status_code == 201
    assert "Hello" not in Api(cup.players[0]).get(talk).text
    assert Api(cup.players[2]).get(f"matches/{cup.match(0, 1).pk}/").status_code == 404


def test_dealing_and_closing_may_be_killed_midway(clock):
    cup = Cup(
        9, start=False, group_size=3, stage_days=1, starts_at=timezone.now() + timedelta(hours=1)
    )

    def killed_at(name, call):
        real = getattr(stages, name)
        calls = iter(range(1, 99))

        def dying(**arguments):
            if next(calls) == call:
                raise OperationalError
            return real(**arguments)

        with mock.patch.object(stages, name, dying), pytest.raises(OperationalError):
            advance_championships()

    clock.run(hours=1)
    killed_at("start_match", 5)
    assert [len(group["matches"]) for group in cup.groups()] == [3, 0, 0]
    leaver = Player.objects.named(cup.groups()[1]["standings"][0]["name"])
    delete_account(player=leaver, typed_name=leaver.name)
    advance_championships()
    assert [len(group["matches"]) for group in cup.groups()] == [3, 3, 3]
    assert [row["points"] for row in cup.groups()[1]["standings"]] == [1, 1, 0]
    assert Match.objects.count() == 7

    for match in Match.objects.all():
        play_turn(match)
    clock.run(days=1)
    killed_at("adjudicate", 4)
    killed_at("start_match", 2)
    for _ in range(2):
        advance_championships()
    assert (len(cup.read()["stages"]), Match.objects.count()) == (2, 10)
    audit()


def test_sweeps_withdrawals_and_leavers_at_once_neither_deadlock_nor_double(transactional_db):
    cup = Cup(12, start=False, group_size=4)
    Championship.objects.update(starts_at=timezone.now())

    def together(*jobs):
        def run(job):
            try:
                job()
            finally:
                connection.close()

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(run, jobs))

    together(*[advance_championships] * 4)
    assert Match.objects.count() == 18
    together(
        *(lambda p=p: withdraw(championship_id=cup.id, player=p) for p in cup.players[:2]),
        *(lambda p=p: resign_everywhere(player=p) for p in cup.players[2:]),
        advance_championships,
    )
    together(*[advance_championships] * 4)
    assert (len(cup.read()["stages"]), Pairing.objects.count()) == (2, 21)
    audit()
