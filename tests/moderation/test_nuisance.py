"""Complaints with no match, and sanctions with no complaint."""

import pytest

from moderation.models import Complaint
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import decide, reloaded, subjects

pytestmark = pytest.mark.usefixtures("clock")
BAN = {"kind": "ban", "category": "spam", "reason": "Adverts at twelve tables"}


def report(reporter, name):
    return Api(reporter).post(f"players/{name}/complaints/", {"reason": "spam"})


def impose(judge, name, **body):
    return Api(judge).post(f"moderation/players/{name}/sanctions/", BAN | body)


def test_a_host_is_reported_from_a_profile_an_invitation_or_a_table(north, south, moderator, mail):
    offers = [
        Api(south).post("invitations/", body) for body in ({"public": True}, {"opponent": "north"})
    ]
    browser, form = pages(north), "/players/south/complain/"
    for address in ("/players/south/", *(offer.json()["url"] for offer in offers)):
        assert form in browser.get(address).text
    assert form not in pages(south).get("/players/south/").text
    assert browser.post(form, {"reason": "spam", "text": "Every day"}).status_code == 302
    assert ("moderator", "A new complaint") in subjects(mail())

    [own] = Api(north).get("complaints/").json()["results"]
    assert (own["match"], own["accused"], own["due_at"]) == (None, "south", "2027-01-04T16:00:00Z")
    [seen] = Api(moderator).get("moderation/complaints/").json()["results"]
    assert seen["invitations"] == {"open_tables": 1, "by_name": 1, "to_reporter": 1}
    complaint = Complaint.objects.get()
    assert "Invitations by name" in pages(moderator).get(complaint.get_absolute_url()).text
    decide(complaint, moderator, sanction="suspend", revoke_kudos=True)
    assert reloaded(south).is_suspended
    assert "We have looked into it" in browser.get("/complaints/").text


def test_who_may_not_be_reported(north, south):
    assert refusal(report(north, "north")) == (400, "own_name")
    assert refusal(report(north, "nobody")) == (404, "not_found")
    assert report(north, "SOUTH").status_code == 201
    assert refusal(report(north, "south")) == (409, "already_open")


def test_a_sanction_from_a_profile_has_a_reason_and_an_appeal(south, moderator, admin, mail):
    desk, form = pages(moderator), "/desk/players/south/sanction/"
    assert form in desk.get("/players/south/").text
    assert desk.post(form, {"kind": "suspend", "category": "spam", "text": ""}).status_code == 400
    desk.post(form, {"kind": "suspend", "category": "spam", "text": BAN["reason"]})
    assert reloaded(south).is_suspended
    [letter] = mail()
    [sanction] = Api(south).get("sanctions/").json()["results"]
    for told in (letter.body, sanction["reason"], pages(south).get("/complaints/").text):
        assert BAN["reason"] in told
        assert "moderator ·" not in told

    filed = Api(south).post(f"sanctions/{sanction['id']}/appeal/", {"text": "Not me"}).json()
    ruling = {"outcome": "granted", "answer": "Sorry"}
    route = f"moderation/appeals/{filed['id']}/decision/"
    assert Api(moderator).get("moderation/appeals/").json()["results"] == []
    assert refusal(Api(moderator).post(route, ruling)) == (403, "own_decision")
    assert BAN["reason"] in pages(admin).get(f"/desk/appeals/{filed['id']}/").text
    assert Api(admin).post(route, ruling).json()["complaint"] is None
    assert not reloaded(south).is_suspended
    log = Api(admin).get("moderation/log/").json()["results"]
    assert [(act["kind"], act["subject"]) for act in log] == [
        ("granted", "south"),
        ("sanctioned", "south"),
    ]


def test_who_may_sanction_whom(north, south, moderator, admin):
    make_player("second", is_moderator=True)
    assert refusal(impose(north, "south", kind="mute")) == (403, "not_a_moderator")
    assert refusal(impose(moderator, "south")) == (403, "not_an_admin")
    assert refusal(impose(admin, "admin")) == (400, "own_name")
    for officer in ("admin", "second"):
        assert refusal(impose(moderator, officer, kind="mute")) == (403, "needs_a_complaint")
    assert impose(admin, "second", kind="mute").status_code == 201
    assert impose(admin, "south").json()["in_force"]
    assert refusal(impose(admin, "south")) == (409, "already_banned")


def test_a_sanctioned_moderator_does_not_hear_their_own_appeal(moderator, admin):
    sanction = impose(admin, "moderator", kind="warning").json()
    filed = Api(moderator).post(f"sanctions/{sanction['id']}/appeal/", {"text": "Unfair"}).json()
    assert pages(moderator).get(f"/desk/appeals/{filed['id']}/").status_code == 404
    assert len(Api(admin).get("moderation/appeals/").json()["results"]) == 1
