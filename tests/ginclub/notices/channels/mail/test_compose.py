"""What is on and in a mail, who gets one, and the way out."""

import email
import email.policy

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from ginclub.accounts.models import Player
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.channels.mail.unsubscribing import token
from ginclub.notices.messages import Message
from ginclub.notices.models import OPTIONAL_KINDS, Notice, NoticeKind, Preferences
from tests.harness.matches import new_match
from tests.harness.players import Api, make_player, pages


def send_a_code(player):
    message = Message("Your code", ["ABC"], "", "")
    send_account_mail(address=player.email, player=player, message=message)


@pytest.mark.parametrize("kind", OPTIONAL_KINDS)
def test_one_click_stops_that_kind_of_mail_and_no_other(north, clock, sent, tell, kind):
    tell(north, kind=kind)
    [mail] = sent()
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert mail.extra_headers["Auto-Submitted"] == "auto-generated"
    link = mail.extra_headers["List-Unsubscribe"].strip("<>")
    for part in (mail.body, mail.alternatives[0].content):
        assert link in part
        assert "/settings/notices/" in part
    answer = Client(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"})
    assert answer.status_code == 200
    clock.run(hours=1)
    tell(north, "Unwanted", kind=kind)
    tell(north, "Wanted", kind=NoticeKind.KUDOS if kind is NoticeKind.RESULT else NoticeKind.RESULT)
    assert [mail.subject for mail in sent()] == ["Wanted"]


def test_opening_the_link_changes_nothing(north, client, sent, tell):
    assert "Stop this mail?" in client.get(f"/u/{token(north, NoticeKind.RESULT)}").text
    tell(north)
    assert len(sent()) == 1


def test_stopping_everything_leaves_the_mail_that_is_asked_for(north, client, sent, tell):
    client.post(f"/u/{token(north, NoticeKind.TURN)}", {"everything": ""})
    tell(north)
    send_a_code(north)
    [mail] = sent()
    assert mail.subject == "Your code"
    assert "List-Unsubscribe" not in mail.extra_headers


def test_a_link_that_the_club_did_not_sign_does_nothing(north, client):
    real = token(north, NoticeKind.TURN)
    for forged in (real[:-1], "r" + real[1:], "t" + "z" * 10 + "-a", "t" + "z" * 40 + "-a", "-"):
        assert client.post(f"/u/{forged}").status_code == 404


def test_a_link_to_an_old_address_says_so_and_leads_to_the_settings(north, client):
    link = f"/u/{token(north, NoticeKind.TURN)}"
    north.email = "new@example.org"
    north.save()
    for answer, status in ((client.get(link), 200), (client.post(link), 404)):
        assert answer.status_code == status
        assert "has since been changed" in answer.text
        assert 'href="/settings/notices/"' in answer.text
    assert not Preferences.objects.exists()


def test_a_link_from_when_the_address_was_punycode_still_works(north, client):
    north.email = "north@xn--80a1acny.xn--p1ai"
    link = f"/u/{token(north, NoticeKind.TURN)}"
    Player.objects.filter(pk=north.pk).update(email="north@почта.рф")
    assert "You are unsubscribed" in client.post(link).text


def test_a_member_with_no_address_is_skipped_and_is_in_no_trouble(south, clock, sent, tell):
    nina = make_player("nina", email="")
    new_match(nina, south)
    tell(nina)
    send_a_code(nina)
    assert not sent()
    assert not Notice.objects.filter(failures__gt=0).exists()
    assert Api(nina).get("me/preferences/").json()["mail_trouble"] is None
    assert "You have no mail address" in pages(nina).get("/settings/notices/").text


def test_a_guest_gets_no_notices(db, tell):
    tell(make_player("visitor", is_guest=True))
    assert not Notice.objects.exists()


def test_the_header_survives_a_long_address(north, settings, sent, tell):
    settings.GINCLUB_URL = "https://the-thursday-evening-gin-rummy-club.cards.example.org"
    tell(north)
    link = f"<{settings.GINCLUB_URL}/u/{token(north, NoticeKind.RESULT)}>"
    assert link.encode() in sent()[0].message().as_bytes()


def test_a_players_words_stay_text(north, sent, tell):
    tell(north, "Hi\r\nBcc: other@example.org", lines=["<b>Tom & Jerry</b>"])
    mail = email.message_from_bytes(sent()[0].message().as_bytes(), policy=email.policy.default)
    assert "Bcc" not in mail
    assert "<b>Tom & Jerry</b>" in mail.get_body("plain").get_content()
    assert "&lt;b&gt;Tom &amp; Jerry" in mail.get_body("html").get_content()


def test_an_unconfirmed_address_gets_only_what_it_asked_for_until_it_is_confirmed(
    south, clock, sent, tell
):
    newcomer = make_player("newcomer", confirmed=False)
    new_match(newcomer, south)
    tell(newcomer)
    send_a_code(newcomer)
    assert [mail.subject for mail in sent()] == ["Your code"]
    EmailAddress.objects.get(user=newcomer).set_verified()
    assert [mail.subject for mail in sent()] == ["Your turn against south"]
