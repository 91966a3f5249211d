import json

from ginclub.accounts.membership.changes import delete_account
from lobby.talk.remarks import say
from moderation.cases.filing import add_note
from moderation.models import Act, Appeal, Complaint, Note
from moderation.tasks import erase_closed_cases
from tests.harness.matches import new_match
from tests.harness.players import Api, pages, refusal
from tests.moderation.complaints import (
    RUDE_KUDOS,
    appeal,
    authority,
    complain,
    decide,
    hear,
    sanctioned,
)


def leave(player):
    delete_account(player=player, typed_name=player.name)


def kept(words):
    rows = [*Complaint.objects.values(), *Appeal.objects.values(), *Note.objects.values()]
    return words in json.dumps(rows, default=str)


def test_evidence_outlives_the_accused_until_the_decision(match, north, south, moderator):
    case = complain(match)
    leave(south)
    erase_closed_cases()
    assert RUDE_KUDOS in pages(moderator).get(case.get_absolute_url()).text
    body = {"outcome": "upheld", "answer": "Yes", "sanction": "mute"}
    refused = Api(moderator).post(f"moderation/complaints/{case.pk}/decision/", body)
    assert refusal(refused) == (409, "accused_left")
    decide(case, moderator)
    assert (kept(RUDE_KUDOS), authority(north)) == (False, [0])
    assert "The evidence is erased" in pages(moderator).get(case.get_absolute_url()).text
    assert "We have looked into it" in pages(north).get("/complaints/").text


def test_later_words_and_notes_outlive_their_authors_until_the_decision(north, south, moderator):
    match = new_match(north, south)
    complaint = complain(match)
    say(match=match, speaker=south, text="I will find you")
    add_note(complaint=complaint, text="He threatens me")
    leave(south)
    leave(north)
    page = pages(moderator).get(complaint.get_absolute_url()).text
    assert all(text in page for text in ("I will find you", "after the complaint", "He threatens"))
    decide(complaint, moderator)
    assert (kept("I will find you"), kept("He threatens me")) == (False, False)


def test_a_sanctioned_player_takes_their_words_and_appeal_with_them(match, south, moderator, mail):
    appeal(sanctioned(match, moderator, "mute"))
    leave(south)
    assert (kept(RUDE_KUDOS), kept("It was a joke")) == (False, False)
    assert [letter.to for letter in mail()] == [["north@example.org"]]


def test_the_reporters_words_stay_while_an_appeal_can_be_made(match, north, moderator, clock):
    sanctioned(match, moderator, "mute")
    leave(north)
    clock.run(days=14)
    erase_closed_cases()
    assert (kept("That hurt"), kept(RUDE_KUDOS)) == (True, True)
    clock.run(seconds=1)
    erase_closed_cases()
    assert (kept("That hurt"), kept(RUDE_KUDOS)) == (False, False)


def test_the_reporters_words_stay_until_the_appeal_is_heard(match, north, moderator, clock):
    filed = appeal(sanctioned(match, moderator, "mute"))
    clock.run(days=20)
    leave(north)
    assert "That hurt" in pages(moderator).get(filed.get_absolute_url()).text
    hear(filed, moderator)
    assert not kept("That hurt")


def test_a_moderators_decisions_stay_without_their_name(match, moderator, admin):
    case = decide(complain(match), moderator)
    leave(moderator)
    erase_closed_cases()
    assert (kept(RUDE_KUDOS), Act.objects.get().actor) == (True, None)
    assert "A former member ·" in pages(admin).get(case.get_absolute_url()).text


def test_the_export_has_ones_own_complaints_and_sanctions(match, north, south, moderator):
    appeal(sanctioned(match, moderator, "mute"))
    reporter, accused = (Api(player).get("me/export/").json() for player in (north, south))
    assert [one["text"] for one in reporter["complaints"]] == ["That hurt"]
    assert [one["appeal"]["text"] for one in accused["sanctions"]] == ["It was a joke"]
    assert reporter["sanctions"] == accused["complaints"] == []
