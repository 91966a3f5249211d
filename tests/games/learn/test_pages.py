import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.clock.absences import MOST_DAYS
from games.clock.extensions import MOST_GIFTS, RECONNECT_WAIT
from games.learn.views import CHAPTERS
from lobby.afterword.authority import TO_GIVER, TO_RECEIVER
from lobby.invitations.lengths import USUAL_TURNS

NAMES = [chapter.name for chapter in CHAPTERS]


def lesson(client, name, language="en"):
    """The chapter's own markup, as a visitor gets it."""
    response = client.get(reverse(name), headers={"Accept-Language": language})
    assert response.status_code == 200
    return re.search(r"<main.*</main>", response.text, re.S)[0]


def words(client, name, language="en"):
    named_cards = re.sub(r'<span class="card [^>]*data-card="(..)".*?</span>', r"[\1]",
                         lesson(client, name, language))  # fmt: skip
    return " ".join(strip_tags(named_cards).split())


@pytest.fixture
def client(client, db):
    return client


@pytest.mark.parametrize("name", ["learn", *NAMES])
def test_a_russian_page_has_no_english_and_shows_a_ten_as_10(client, name):
    text = strip_tags(lesson(client, name, "ru"))
    assert set(re.findall("[a-z]+", text.lower())) <= {"nbsp"}


@pytest.mark.parametrize("name", ["learn", *NAMES])
def test_every_link_leads_somewhere_and_the_last_to_a_club_player(client, name):
    links = re.findall(r'<a [^>]*href="([^"]*)"', lesson(client, name))
    assert links[-1] == reverse("play_now")
    for link in set(links):
        path, _, anchor = link.partition("#")
        page = client.get(path or reverse(name), follow=True) if link else None
        assert page, "an empty link"
        assert page.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in page.text, link


def test_reading_on_passes_through_every_chapter(client):
    onward = [re.findall(r'href="([^"]*)" rel="next"', lesson(client, name)) for name in NAMES]
    assert onward == [[reverse(name)] for name in NAMES[1:]] + [[]]


@pytest.mark.parametrize("name", ["rules", "glossary"])
def test_the_other_russian_words_are_given(client, name):
    text = words(client, name, "ru").lower()
    for word in ("нок", "мелд", "ран", "талон", "докладка", "отбой", "мёртвый груз"):
        assert re.search(rf"\b{word}ы?\b", text), word


def test_the_glossary_follows_the_readers_alphabet(client):
    for language, first in (("en", "Authority"), ("ru", "Авторитет")):
        assert re.search(r"<dt>([^<\n]*)", lesson(client, "glossary", language))[1] == first


def test_the_clubs_own_limits_are_quoted(client, settings):
    settings.GINCLUB_DAILY_SECONDS, settings.GINCLUB_COMPLAINT_SECONDS = 3 * 86400, 7200
    assert "may take 3 days in a daily match and 30 seconds" in words(client, "rules")
    assert "A moderator has 2 hours" in words(client, "about")


def test_figures_written_into_the_text_are_still_the_clubs(client):
    assert (MOST_GIFTS, MOST_DAYS, RECONNECT_WAIT.seconds) == (7, 21, 60)
    gains = f"give {TO_RECEIVER} Authority to the one who gets them and {TO_GIVER} to"
    assert gains in words(client, "about")
    lengths = re.search("One hand takes.*?evening", words(client, "questions"))[0]
    usual = [USUAL_TURNS[target][hands] for target, hands in ((1, 1), (50, 5), (100, 5), (100, 1))]
    assert list(map(int, re.findall(r"about (\d+)", lengths))) == usual


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("start", "Deadwood 1 + 2 + 9 + 10 = 22"),
        ("start", "[Kc]: it is in no meld and costs the most. That leaves deadwood of 8"),
        ("rules", "[Qs][Qh][Qd][Qc] A set [8h][9h][Th] A run [As][2s][3s] A run"),
        ("rules", "[Qs][Ks][As] Not a meld [5d][6h][7d] Not a meld [9s][9c] Not a meld"),
        ("rules", "You knock with 8. Your opponent lays off [6h] on your hearts"),
        ("rules", "Knock: 4 points to you Deadwood 12 − 8 = 4"),
        ("rules", "Undercut: 28 points to your opponent Deadwood 8 − 5 + 25"),
        ("rules", "Gin: 43 points to you Deadwood 18 + 25"),
        ("rules", "Big gin: 49 points to you Deadwood 18 + 31"),
        ("rules", "[Qh] up to 10 [4c] up to 4 [Ad] only gin"),
        ("questions", "Deadwood 1 + 3 + 7 = 11"),
        ("strategy", "Discard [Qd], and 11 is left"),
        ("strategy", "[Qs][Ks]completed by [Js] [5c][7c]completed by [6c] [6d][7d]completed by [5d] [8d]"),  # noqa: E501
        ("strategy", "think twice about [8s] [6h] [7h] [9h] [Th] [8d] [8c]"),
    ],
)  # fmt: skip
def test_a_picture_shows_what_its_text_says(client, name, shown):
    assert shown in words(client, name)


def test_the_worked_score_adds_up(client):
    classic, hollywood = (
        [re.findall(r'<td class="number">([^<]*)', row) for row in table.split("<tr")[-4:]]
        for table in re.findall(r"<table.*?</table>", lesson(client, "rules"), re.S)
    )
    assert classic == [["113", "32"], ["+100", ""], ["+75", "+50"], ["288", "82"]]
    assert hollywood[-1] == ["113", "32", "70", "28", "42", "0"]
