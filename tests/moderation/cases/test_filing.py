import json
import re
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.models import ClubPlayer
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import mark_session
from lobby.talk.remarks import say
from moderation.models import Complaint
from tests.harness.matches import new_match, play_turn
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import RUDE_KUDOS, RUDE_TALK, complain, decide


def file(player, match, **body):
    return Api(player).post(f"matches/{match.pk}/complaints/", {"reason": "rudeness"} | body)


def test_the_reporter_is_told_when_the_answer_is_due(match, north, moderator):
    answer = file(north, match, reason=" Mockery ", text=" one\r\ntwo ")
    filed = answer.json()
    assert answer.status_code == 201
    assert (filed["status"], filed["due_at"]) == ("open", "2027-01-04T16:00:00Z")
    assert (filed["reason"], filed["text"], filed["answer"]) == ("mockery", "one\ntwo", None)
    assert Api(north).get("complaints/").json() == {"results": [filed], "next": None}
    assert "today, 16:00" in pages(north).get(match.get_absolute_url()).text


def test_times_are_in_utc_whatever_the_callers_zone(match, north):
    north.time_zone = "Asia/Tokyo"
    north.save()
    complain(match)
    [filed] = pages(north).get("/api/v1/complaints/").json()["results"]
    assert filed["due_at"] == "2027-01-04T16:00:00Z"


def test_the_reported_words_are_hidden_from_the_reporter_at_once(match, north):
    def words_shown():
        card = pages(north).get(match.get_absolute_url()).text
        return RUDE_KUDOS in card, RUDE_TALK in card

    assert words_shown() == (True, True)
    complain(match)
    assert words_shown() == (False, False)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"reason": "luck"}, "malformed"),
        ({"reason": None}, "malformed"),
        ({"reason": ["other"]}, "malformed"),
        ({"text": "я" * 1001}, "text_too_long"),
        ({"text": "a\0b"}, "bad_text"),
        ({"text": "\ud800"}, "bad_text"),
    ],
)
def test_a_bad_complaint_is_refused(match, north, body, code):
    assert refusal(file(north, match, **body)) == (400, code)
    assert not Complaint.objects.exists()


def test_the_form_counts_a_line_break_once_and_loses_nothing_typed(match, north):
    browser, form = pages(north), f"/matches/{match.pk}/complain/"
    for refused in ({"text": "So unkind"}, {"reason": "other", "text": "So unkind" + "!" * 999}):
        page = browser.post(form, refused)
        assert (page.status_code, "So unkind" in page.text) == (400, True)
    longest = "a\r\n" * 499 + "ab"
    assert browser.post(form, {"reason": "other", "text": longest}).status_code == 302
    again = browser.post(form, {"reason": "other", "text": "One more thing"})
    assert (again.status_code, "One more thing" in again.text) == (409, True)


def test_a_complaint_of_stalling_hides_no_words(match, north):
    complain(match, "stalling")
    assert RUDE_KUDOS in pages(north).get(match.get_absolute_url()).text


def test_the_reporter_adds_notes_until_the_answer(match, north, south, moderator):
    complaint, browser = complain(match), pages(north)
    route, form = f"complaints/{complaint.pk}/notes/", f"/complaints/{complaint.pk}/note/"
    assert f'action="{form}"' in browser.get(f"/matches/{match.pk}/complain/").text
    assert browser.post(form, {"text": " By page "}).status_code == 302
    assert Api(north).post(route, {"text": "By API"}).status_code == 201
    assert refusal(Api(north).post(route, {"text": " "}))[0] == 400
    assert refusal(Api(south).post(route, {"text": "Mine"})) == (404, "not_found")
    seen = Api(moderator).get(f"moderation/complaints/{complaint.pk}/").json()
    assert [note["text"] for note in seen["notes"]] == ["By page", "By API"]
    for page in (pages(moderator).get(complaint.get_absolute_url()), browser.get("/complaints/")):
        assert page.text.index("By page") < page.text.index("By API")
    for _ in range(8):
        Api(north).post(route, {"text": "More"})
    assert refusal(Api(north).post(route, {"text": "More"})) == (409, "too_many_notes")
    decide(complaint, moderator)
    late = browser.post(form, {"text": "Too late"})
    assert (late.status_code, "Too late" in late.text) == (409, True)


def test_a_sign_in_by_an_admins_help_finds_no_earlier_complaint(
    match, north, south, clock, moderator, mail
):
    def everything(browser):
        addresses = ["/complaints/", "/api/v1/complaints/", match.get_absolute_url()]
        addresses += [f"/matches/{match.pk}/complain/", "/players/south/complain/"]
        return "".join(browser.get(address).text for address in addresses)

    earlier = complain(match)
    Api(north).post("players/south/complaints/", {"reason": "spam", "text": "That hurt"})
    clock.run(minutes=1)
    north.helped_at = timezone.now()
    north.save()
    helped = pages(north)
    session = helped.session
    mark_session(SimpleNamespace(session=session), north)
    session.save()
    for trace in (earlier.pk, "That hurt", "Answer due"):
        assert trace not in everything(helped)
    assert helped.get(f"/complaints/{earlier.pk}/note/").status_code == 404
    form = {"reason": "other", "text": "A new one"}
    assert helped.post(f"/matches/{match.pk}/complain/", form).status_code == 302
    assert "A new one" in everything(helped)
    decide(earlier, moderator)
    assert [north.email] not in [letter.to for letter in mail()]
    clock.run(days=14)
    assert [north.email] in [letter.to for letter in mail()]
    assert earlier.pk in everything(helped)


def test_only_a_player_of_the_match_may_file_and_only_against_a_person(match, north, moderator):
    assert refusal(file(moderator, match)) == (404, "not_found")
    assert refusal(file(north, new_match(north, ClubPlayer.NOVICE))) == (409, "no_accused")


def test_a_complaint_can_be_filed_for_30_days_after_the_end(match, north, south, clock):
    clock.run(days=30)
    assert file(north, match).status_code == 201
    clock.run(seconds=1)
    assert refusal(file(south, match)) == (409, "too_late")
    assert "/complain/" not in pages(south).get(match.get_absolute_url()).text


def test_one_may_be_open_for_each_player_and_match(match, north, south, moderator):
    first = complain(match)
    assert refusal(file(north, match)) == (409, "already_open")
    assert file(south, match).status_code == 201
    decide(first, moderator, "dismissed")
    assert file(north, match).status_code == 201


def test_ten_may_be_filed_a_day(north, south, clock):
    for _ in range(10):
        complain(new_match(north, south))
    clock.run(hours=23)
    match = new_match(north, south)
    refused = file(north, match)
    assert (*refusal(refused), refused.headers["Retry-After"]) == (429, "too_fast", "3600")
    clock.run(hours=1)
    assert file(north, match).status_code == 201


def test_the_form_says_so_if_nobody_may_judge(match, north, south):
    def warned():
        return "Nobody in the club may" in pages(north).get(f"/matches/{match.pk}/complain/").text

    south.is_admin = south.is_moderator = True
    south.save()
    assert warned()
    make_player("owner", is_admin=True)
    assert not warned()


def test_no_page_promises_an_answer_that_nobody_may_give(match, north):
    complaint = file(north, match).json()["id"]
    Player.objects.update(is_admin=False, is_moderator=False)
    paths = ("/complaints/", match.get_absolute_url(), f"/complaints/{complaint}/note/")
    assert ["Answer due" in pages(north).get(path).text for path in paths] == [False] * 3
    make_player("owner", is_admin=True)
    assert ["Answer due" in pages(north).get(path).text for path in paths] == [True] * 3


def test_the_evidence_has_words_up_to_the_decision_and_no_card(north, south, moderator, clock):
    match = new_match(north, south)
    clock.run(minutes=1)
    match = play_turn(match)
    clock.run(hours=20)
    match = play_turn(match)
    clock.run(seconds=5)
    say(match=match, speaker=south, text=RUDE_TALK)
    case = complain(match, "stalling")
    say(match=match, speaker=south, text="Said afterwards")
    play_turn(match)
    decide(case, moderator, "dismissed")
    say(match=match, speaker=south, text="Said after the decision")

    seen = Api(moderator).get(f"moderation/complaints/{case.pk}/").json()
    words, turns = seen["evidence"]["words"], seen["evidence"]["turns"]
    assert [(one["by"], one["text"]) for one in words] == [
        ("accused", RUDE_TALK),
        ("accused", "Said afterwards"),
    ]
    times = [(turn["by"], turn["seconds"]) for turn in turns]
    assert times == [("reporter", 60), ("accused", 72000), ("reporter", 5)]
    assert turns[-1]["action"] == "waiting"
    assert not re.search(r'"[A2-9TJQK][shdc]"', json.dumps([seen, case.evidence]))
    page = pages(moderator).get(case.get_absolute_url()).text
    assert "20 hours" in page
    assert not re.search('[♠♥♦♣]|href="#suit', page)
