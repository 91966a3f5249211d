import pytest

from games.models import Match
from moderation.models import Appeal
from moderation.sanctions import RESIGNED_AT_ONCE
from moderation.tasks import finish_bans
from tests.harness.matches import fresh, new_match, play_turn, resign, take_turn
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import (
    RUDE_KUDOS,
    RUDE_TALK,
    appeal,
    authority,
    complain,
    decide,
    hear,
    reloaded,
    sanctioned,
    subjects,
)


def test_a_warning_is_shown_and_restricts_nothing(match, south, moderator):
    sanctioned(match, moderator, "warning")
    assert "Warning · Rudeness" in pages(south).get("/").text
    assert Api(south).post("invitations/").status_code == 201


def test_a_mute_leaves_only_the_ready_phrases_for_7_days(match, north, south, moderator, clock):
    sanctioned(match, moderator, "mute")
    talk = f"matches/{new_match(north, south).pk}/talk/"
    api, browser = Api(south), pages(south)
    clock.run(days=7, seconds=-1)
    assert refusal(api.post(talk, {"text": "My own words"})) == (403, "muted")
    assert browser.post(f"/{talk}", {"text": "My own words"}).status_code == 403
    ended = resign(play_turn(play_turn(new_match(north, south))), north)
    assert refusal(api.post(f"matches/{ended.pk}/kudos/", {"text": "Ha"})) == (403, "muted")
    assert api.post(talk, {"text": "Good luck!"}).status_code == 201
    clock.run(seconds=1)
    assert api.post(talk, {"text": "My own words"}).status_code == 201
    assert "Mute" not in browser.get("/").text


@pytest.mark.parametrize("kind", ["suspend", "ban"])
def test_every_way_to_a_new_match_is_closed(match, north, south, admin, kind):
    theirs = Api(north).post("invitations/", {"public": True}).json()["id"]
    own = Api(south).post("invitations/").json()["id"]
    sanctioned(match, admin, kind)
    browser = pages(south)
    ways = [f"invitations/{theirs}/accept/", f"matches/{match.pk}/rematch/"]
    for way in (*ways, "invitations/", "tables/find/"):
        assert browser.post(f"/api/v1/{way}", {}, "application/json").status_code == 403, way
    for way in (*ways, "play/", "find/"):
        page = browser.post(f"/{way}", {"club_player": "novice"}, follow=True)
        assert "cannot start a" in page.text, way
    assert Api(north).post(f"invitations/{own}/accept/").status_code == 409
    assert Match.objects.count() == 1


def test_a_suspension_spares_running_matches_and_ends_by_itself(
    match, north, south, moderator, clock
):
    running, callers = play_turn(new_match(north, south)), [Api(north), Api(south)]
    sanctioned(match, moderator, "suspend")
    assert take_turn(callers, running.pk)["turn"] == 0
    clock.run(days=30, seconds=-1)
    assert refusal(callers[1].post("invitations/")) == (403, "suspended")
    clock.run(seconds=1)
    assert callers[1].post("invitations/").status_code == 201


def test_a_banned_player_is_told_nothing_that_the_ban_belies(match, north, south, admin, mail):
    play_turn(play_turn(new_match(north, south)))
    sanctioned(match, admin, "suspend")
    mail()
    sanctioned(match, admin, "ban")
    told = [subject for name, subject in subjects(mail()) if name == "south"]
    assert told == ["A moderator’s decision: ban"]
    assert "Those under way go on" not in pages(south).get("/").text


def test_a_ban_resigns_matches_and_ends_tokens_but_leaves_the_appeal(match, north, south, admin):
    running, api = play_turn(play_turn(new_match(north, south))), Api(south)
    south.set_password("a long password")
    south.save()
    ban = sanctioned(match, admin, "ban")
    assert (fresh(running).status, fresh(running).winner) == ("finished", 0)
    assert api.get("me/").status_code == 401

    browser = pages(south)
    browser.logout()
    browser.post("/accounts/login/", {"login": "south", "password": "a long password"})
    assert f"/complaints/#{ban.pk}" in browser.get("/").text
    for closed in ("me/tokens/", f"matches/{running.pk}/kudos/", f"matches/{match.pk}/complaints/"):
        body = {"text": "Beautifully played!", "reason": "other"}
        assert refusal(browser.post(f"/api/v1/{closed}", body, "application/json"))[1] == "banned"
    assert browser.post(f"/sanctions/{ban.pk}/appeal/", {"text": "Sorry"}).status_code == 302

    hear(Appeal.objects.get(), admin)
    assert Api(south).post("invitations/").status_code == 201


def test_a_ban_leaves_a_busy_members_other_matches_to_a_sweep(match, north, south, admin):
    for _ in range(RESIGNED_AT_ONCE + 1):
        new_match(north, south)
        new_match(south, north)
    others = new_match(north, admin)
    sanctioned(match, admin, "ban")
    assert Match.objects.of(south).running().count() == RESIGNED_AT_ONCE + 2
    finish_bans()
    assert list(Match.objects.running()) == [others]


def test_a_banned_moderator_judges_nothing(match, south, admin):
    south.is_moderator = True
    south.save()
    sanctioned(match, admin, "ban")
    assert pages(south).get("/desk/").status_code == 403


def test_a_sanction_tells_its_category_and_length_and_no_more(match, south, moderator, mail):
    case = decide(complain(match, text="Told in secret"), moderator, sanction="mute")
    [letter] = [letter for letter in mail() if letter.to == [south.email]]
    assert "Rudeness" in letter.body
    assert "7 days" in letter.body
    shown = [letter.body, letter.alternatives[0].content, Api(south).get("sanctions/").text]
    shown += [
        pages(south).get(at).text for at in ("/complaints/", f"/sanctions/{case.sanction}/appeal/")
    ]
    for secret in (match.pk, case.pk, "north", case.text, case.answer, RUDE_KUDOS, RUDE_TALK):
        assert secret not in "".join(shown)


def test_a_granted_appeal_lifts_the_sanction_and_restores_the_points(
    match, north, south, moderator, admin, mail
):
    mute = sanctioned(match, moderator, "mute")
    mail()
    filed = Api(south).post(f"sanctions/{mute.pk}/appeal/", {"text": "It was a joke"}).json()
    assert subjects(mail()) == [("admin", "A new appeal")]
    route, body = f"moderation/appeals/{filed['id']}/decision/", {"answer": "So it was"}
    assert Api(admin).post(route, body | {"outcome": "granted"}).status_code == 200
    assert (reloaded(south).is_muted, authority(north, south)) == (False, [2, 1])
    [seen] = Api(south).get("sanctions/").json()["results"]
    assert (seen["in_force"], seen["appeal"]["answer"]) == (False, "So it was")
    assert subjects(mail()) == [("south", "Your appeal was granted")]
    assert refusal(Api(admin).post(route, body | {"outcome": "denied"})) == (409, "already_decided")


def test_a_denied_appeal_changes_nothing_and_is_the_last(match, north, south, moderator):
    mute = sanctioned(match, moderator, "mute")
    hear(appeal(mute), moderator, "denied")
    assert (reloaded(south).is_muted, authority(north, south)) == (True, [0, 0])
    again = Api(south).post(f"sanctions/{mute.pk}/appeal/", {"text": "Please"})
    assert refusal(again) == (409, "already_appealed")


def test_only_its_player_may_appeal_and_only_for_14_days(match, north, south, moderator, clock):
    def attempt(player, sanction):
        return Api(player).post(f"sanctions/{sanction.pk}/appeal/", {"text": "Please"})

    first, second = sanctioned(match, moderator, "warning"), sanctioned(match, moderator, "suspend")
    assert attempt(north, first).status_code == 404
    clock.run(days=14)
    assert attempt(south, first).status_code == 201
    clock.run(seconds=1)
    assert refusal(attempt(south, second)) == (409, "too_late")


def test_someone_else_judges_an_appeal_where_there_is_someone_else(match, north, south, moderator):
    def may_judge(player):
        return bool(Api(player).get("moderation/appeals/").json()["results"])

    for party in (north, south):
        party.is_admin = True
        party.save()
    filed = appeal(sanctioned(match, moderator, "mute"))
    assert [may_judge(player) for player in (moderator, north, south)] == [True, False, False]
    assert pages(south).get(filed.get_absolute_url()).status_code == 404
    second = make_player("second", is_moderator=True)
    assert [may_judge(player) for player in (moderator, second)] == [False, True]
    body = {"outcome": "denied", "answer": "No"}
    refused = Api(moderator).post(f"moderation/appeals/{filed.pk}/decision/", body)
    assert refusal(refused) == (403, "own_decision")


def test_lifting_one_sanction_leaves_what_another_did(match, north, south, moderator, clock):
    earlier = sanctioned(match, moderator, "mute")
    clock.run(days=1)
    hear(appeal(sanctioned(match, moderator, "mute")), moderator)
    assert (reloaded(south).muted_until, authority(north, south)) == (earlier.until, [0, 0])
    hear(appeal(earlier), moderator)
    assert (reloaded(south).muted_until, authority(north, south)) == (None, [2, 1])
