from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.afterword.kudos import PHRASES, give_kudos
from lobby.afterword.models import Kudos
from tests.harness.matches import new_match
from tests.harness.players import pages
from tests.harness.words import ESCAPED, MARKUP, finished
from tests.lobby.offers import ban


def test_words_go_from_one_summary_to_the_other_as_text(north, south):
    match, giver, receiver = finished(north, south), pages(north), pages(south)
    summary = match.get_absolute_url()
    assert "Send warm words" in giver.get(summary).text
    sent = giver.post(f"{summary}afterword/", {"text": MARKUP}, follow=True)
    assert ESCAPED in sent.text
    assert "Send warm words" not in sent.text
    assert ESCAPED in receiver.get(summary).text
    assert ESCAPED in receiver.get(f"{summary}afterword/", headers={"HX-Request": "true"}).text

    waiting = "Warm words from north are waiting"
    assert waiting in receiver.get("/").text
    assert waiting not in giver.get("/").text
    receiver.post(f"{summary}afterword/seen/")
    assert waiting not in receiver.get("/").text

    assert ESCAPED not in receiver.post(f"{summary}afterword/hide/", follow=True).text
    assert ESCAPED in receiver.post(f"{summary}afterword/hide/", {"show": ""}, follow=True).text


def test_a_refusal_names_its_cause_and_keeps_what_was_typed(north, south, clock):
    action, browser = f"{finished(north, south).get_absolute_url()}afterword/", pages(north)
    too_long = browser.post(action, {"text": MARKUP.ljust(281, "!")})
    assert too_long.status_code == 400
    assert "280 characters; this has 281" in too_long.text
    assert ESCAPED in too_long.text
    clock.run(days=15)
    too_late = pages(north).post(action, {"text": MARKUP})
    assert too_late.status_code == 409
    assert "14 days" in too_late.text
    assert ESCAPED in too_late.text


def test_a_double_tap_is_no_error(north, south):
    action, browser = f"{finished(north, south).get_absolute_url()}afterword/", pages(north)
    texts = ["Well\r\nplayed", "Well\r\nplayed", "Other words"]
    assert [browser.post(action, {"text": text}).status_code for text in texts] == [302, 302, 409]
    assert Kudos.objects.count() == 1


def test_the_form_is_offered_only_while_it_would_be_taken(north, south, clock):
    running, ended = new_match(north, south), finished(north, south)
    assert 'id="afterword"' not in pages(north).get(running.get_absolute_url()).text
    assert 'id="afterword"' in pages(north).get(ended.get_absolute_url()).text
    clock.run(days=15)
    assert 'id="afterword"' not in pages(north).get(ended.get_absolute_url()).text


def test_the_form_says_when_words_carry_no_points(north, south):
    for _ in range(3):
        give_kudos(match=finished(north, south), giver=north, text="Thanks")
    summary = finished(north, south).get_absolute_url()
    assert "carry no points" in pages(north).get(summary).text
    assert "gains 2 Authority" in pages(south).get(summary).text


def test_a_muted_player_gets_phrases_and_no_box(north, south):
    north.muted_until = timezone.now() + timedelta(days=7)
    north.save()
    summary, browser = finished(north, south).get_absolute_url(), pages(north)
    form = browser.get(summary).text
    assert "Beautifully played!" in form
    assert 'id="kudos-text"' not in form
    assert browser.post(f"{summary}afterword/", {"text": "My own"}).status_code == 403
    assert browser.post(f"{summary}afterword/", {"text": "Beautifully played!"}).status_code == 302


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Красивая игра!", "Beautifully played!"),
        ("красивая игра!\n Спасибо за партию!", "Beautifully played! Thank you for the match!"),
        ("Красивая игра! Ну и ну", "Красивая игра! Ну и ну"),
        ("Красивая игра!" * 19, "Красивая игра!" * 19),
    ],
    ids=["one", "several", "with own words", "repeated"],
)
def test_ready_phrases_are_shown_in_the_readers_language(north, south, said, read):
    match = finished(north, south)
    give_kudos(match=match, giver=north, text=said)
    assert f">{read}</blockquote>" in pages(south).get(match.get_absolute_url()).text


def test_all_the_phrases_fit_together(north, south):
    match, phrases = finished(north, south), " ".join(PHRASES.offered())
    kudos = give_kudos(match=match, giver=north, text=phrases)
    assert len(kudos.phrase.split()) == len(PHRASES.offered())
    kudos.clean_fields()


def test_a_banned_player_is_not_offered_the_afterword(north, south):
    match = finished(north, south)
    ban(north)
    assert 'id="afterword"' not in pages(north).get(match.get_absolute_url()).text
    assert "Send warm words" in pages(south).get(match.get_absolute_url()).text


def test_report_stands_beside_the_words_received(north, south):
    match = finished(north, south)
    give_kudos(match=match, giver=north, text="Lucky you")
    words = pages(south).get(match.get_absolute_url()).text.partition("Lucky you")[2]
    assert f"/matches/{match.pk}/complain/" in words.partition("</figure>")[0]
