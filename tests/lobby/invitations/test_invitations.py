import pytest

from games.models import Match
from ginclub.notices.tasks import send_due_mail
from lobby.invitations import offers
from lobby.models import Invitation
from tests.harness.players import Api, make_player, refusal
from tests.lobby.offers import listed, offer, sit, status


def test_two_players_sit_down_by_a_link(north, south):
    made = Api(north).post("invitations/")
    invitation = made.json()
    assert (made.status_code, invitation["match"]) == (201, None)
    assert invitation["url"].endswith(f"/invitations/{invitation['id']}/")

    seated = Api(south).post(f"invitations/{invitation['id']}/accept/")
    match = seated.json()
    assert (seated.status_code, match["seat"], len(match["hand"])) == (201, 1, 10)
    assert [player["name"] for player in match["players"]] == ["north", "south"]
    assert Api(north).get(f"invitations/{invitation['id']}/").json()["match"] == match["id"]


def test_the_guest_reads_the_terms_and_the_match_keeps_them(north, south):
    rules = {"target": 50, "variant": "oklahoma", "double_spades": True, "big_gin_bonus": 31}
    body = {"pace": " Live ", "on_timeout": "forfeit", "rules": rules}
    path = f"invitations/{Api(north).post('invitations/', body).json()['id']}/"
    for seen in (Api(south).get(path).json(), Api(south).post(f"{path}accept/").json()):
        assert (seen["pace"], seen["on_timeout"]) == ("live", "forfeit")
        assert seen["rules"].items() >= rules.items()


@pytest.mark.parametrize("level", ["novice", "regular", "expert"])
def test_a_club_player_accepts_at_once(north, level):
    match_id = Api(north).post("invitations/", {"club_player": level}).json()["match"]
    assert Match.objects.get(pk=match_id, host=north).club_player == level


def test_a_taken_seat_is_refused_to_others_and_given_again_to_its_guest(north, south):
    invitation = offer(north)
    match = sit(south, invitation).json()
    assert refusal(sit(make_player("east"), invitation)) == (409, "seat_taken")
    again = sit(south, invitation)
    assert (again.status_code, again.json()["id"], Match.objects.count()) == (200, match["id"], 1)


def test_a_host_cannot_take_their_own_seat(north):
    assert refusal(sit(north, offer(north))) == (403, "own_invitation")


def test_an_invitation_by_name_is_for_that_player_alone(north, south):
    ivan = make_player("Иван", email="ivan@example.org")
    made = Api(north).post("invitations/", {"opponent": " @иВАН "}).json()
    assert listed(ivan, "invitations/") == listed(north, "invitations/") == [made["id"]]
    assert listed(south, "invitations/") == listed(south, "tables/") == []
    assert Api(south).get(f"invitations/{made['id']}/").status_code == 404
    assert Api(south).post(f"invitations/{made['id']}/accept/").status_code == 404
    assert Api(ivan).post(f"invitations/{made['id']}/accept/").status_code == 201


def test_the_guest_is_mailed_in_their_language(north, mailoutbox):
    invitation = offer(north, opponent=make_player("south", language="ru"))
    send_due_mail()
    [mail] = mailoutbox
    assert mail.to == ["south@example.org"]
    assert "приглашает" in mail.subject
    assert invitation.get_absolute_url() in mail.body


def test_no_mail_tells_of_an_invitation_that_is_gone(north, south, mailoutbox):
    offers.withdraw(invitation_id=offer(north, opponent=south).pk, player=north)
    send_due_mail()
    assert mailoutbox == []


def test_one_host_cannot_flood_a_mailbox(north, south, mailoutbox):
    for _ in range(12):
        offer(north, opponent=south)
    send_due_mail()
    assert (len(mailoutbox), len(listed(south, "invitations/"))) == (10, 12)


@pytest.mark.parametrize(("action", "state"), [("decline", "declined"), ("withdraw", "withdrawn")])
def test_only_the_guest_declines_and_only_the_host_withdraws(north, south, action, state):
    may, may_not = (south, north) if action == "decline" else (north, south)
    invitation = offer(north, opponent=south)
    path = f"invitations/{invitation.pk}/{action}/"
    assert Api(may_not).post(path).status_code == 403
    assert [Api(may).post(path).status_code for _ in range(2)] == [200, 200]
    assert status(invitation, may_not) == state
    assert refusal(sit(south, invitation)) == (409, state)
    assert listed(north, "invitations/") == listed(south, "invitations/") == []


def test_an_accepted_invitation_cannot_be_withdrawn(north, south):
    invitation = offer(north)
    sit(south, invitation)
    assert refusal(Api(north).post(f"invitations/{invitation.pk}/withdraw/")) == (409, "seat_taken")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"pace": "blitz"}, 400),
        ({"on_timeout": 0}, 400),
        ({"rules": {"target": 10**30}}, 400),
        ({"rules": {"jokers": True}}, 400),
        ({"rules": []}, 400),
        ({"club_player": "master"}, 400),
        ({"club_player": "novice", "public": True}, 400),
        ({"entropy": "x" * 201}, 400),
        ({"entropy": 7}, 400),
        ({"entropy": "\ud800"}, 400),
        ({"opponent": "so\0uth"}, 400),
        ({"opponent": "NORTH"}, 400),
        ({"opponent": "nobody"}, 404),
    ],
    ids=ascii,
)
def test_a_bad_offer_is_refused_and_leaves_nothing(north, body, expected):
    assert Api(north).post("invitations/", body).status_code == expected
    assert not Invitation.objects.exists()


def test_the_rate_of_invitations_is_limited_and_named(north, monkeypatch):
    monkeypatch.setitem(vars(offers.INVITATIONS), "most", 1)
    offer(north)
    refused = Api(north).post("invitations/")
    assert refusal(refused) == (429, "too_fast")
    assert "at most 1 invitations" in refused.json()["error"]["message"]
