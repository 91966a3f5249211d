"""Two worlds differ only in cards that South may not see. Every byte that South gets is equal."""

import itertools
import re
from contextlib import closing
from unittest import mock

import pytest
from django.core import mail
from django.db import transaction

from games.play.expiry import expire_due_turns
from ginclub.notices.tasks import send_due_mail
from ginclub.serving.watcher import read_stamps
from tests.harness.matches import fresh, new_match, play, stacked_deck
from tests.harness.players import Api, pages
from tests.harness.routes import routes

SOUTH = "6h Tc Td Th 2s 2c 2d 4s 5d 3c"
# In both, North takes 7d and discards 8c, then draws from the stock and discards 8h. South draws
# Ts and then Kd. In the first North could knock at every turn, and in the second at none.
COULD_KNOCK = stacked_deck("3h 4h 5h 9s 9c 9d 8d Js 8h 8c", SOUTH, "7d Ts 6d Kd")
COULD_NOT = stacked_deck("Ah 4c 6s 9h Jc Qd Ks Jd 8h 8c", SOUTH, "7d Ts Qh Kd Kc Kh")
SOUTH_DRAWS_ANOTHER = stacked_deck("3h 4h 5h 9s 9c 9d 8d Js 8h 8c", SOUTH, "7d Ts 6d Kc")
# By the number of hands at once. South looks after each line. In a second hand North takes 7d too.
PLAYS = {
    1: ["draw_upcard, discard 8c, draw_stock", "discard Ts, draw_stock", "discard 8h"],
    2: [
        "draw_upcard, discard 8c, draw_stock, discard Ts, pass, "
        "draw_stock, discard 8h, draw_upcard",
        "discard 8c",
    ],
}
PROBES = [
    {"action": action, "card": card}
    for action in ("discard", "knock")
    for card in ("3h", "Ah", "6d", "Qh")
]


@pytest.fixture
def all_that_south_gets(clock, north, south, settings):
    settings.GINCLUB_RATE_LIMITS = False
    browser, api = pages(south), Api(south)
    for path in (
        "/",
        "/api/v1/push-key/",
        "/daily/",
    ):  # what a first visit makes is common to the worlds
        browser.get(path)

    def look(match):
        known = (route.replace("<slug:match_id>", match.pk) for route in routes())
        paths = [path for path in known if not re.search(r"[<^]|schema|^/learn/", path)]
        more = ("?hint", "?knock=3h", "?hand=1", "?hand=2", "hands/1/", "hands/2/")
        paths += [f"{match.get_absolute_url()}{one}" for one in more]
        paths += [f"/api/v1/matches/{match.pk}/story/?hand={number}" for number in (1, 2)]
        answers = [(api.client if "/api/" in path else browser).get(path) for path in paths]
        answers.append(browser.get(match.get_absolute_url(), headers={"HX-Request": "true"}))
        for probe in PROBES:
            answers.append(
                api.post(f"matches/{match.pk}/moves/", probe | {"version": match.version})
            )
        for answer in answers:
            yield answer.request["PATH_INFO"], answer.status_code, answer.headers, answer.getvalue()
        yield read_stamps([match.place, f"lobby:{south.pk}"])
        mail.outbox.clear()
        send_due_mail()
        yield [(m.subject, m.body, m.alternatives) for m in mail.outbox if south.email in m.to]

    def in_world(deck, hands):
        with (
            transaction.atomic(),
            mock.patch("secrets.choice", side_effect=itertools.cycle("abcdefg")),
            mock.patch("games.daily.deals.new_secret", return_value="tomorrow's"),
        ):
            # North is the non-dealer of the odd hands. South holds the same in every world.
            decks = [deck, deck[10:20] + deck[:10] + deck[20:]][:hands]
            match = new_match(north, south, deck=decks, hands_at_once=hands)
            yield from look(match) if hands == 1 else ()
            for plays in PLAYS[hands]:
                match = play(match, *plays.split(", "))
                yield from look(match) if plays != PLAYS[hands][-1] else ()
            clock.run(hours=20)
            yield from look(match)
            clock.run(hours=4)
            expire_due_turns()
            yield from look(fresh(match))
            transaction.set_rollback(True)
        clock.run(hours=-24)

    return in_world


@pytest.mark.once
@pytest.mark.parametrize("hands", PLAYS)
@pytest.mark.slow
def test_the_hidden_cards_change_no_byte(all_that_south_gets, hands):
    first, second = (list(all_that_south_gets(deck, hands)) for deck in (COULD_KNOCK, COULD_NOT))
    for one, other in zip(first, second, strict=True):
        assert one == other
    assert sum(len(mails) for mails in first if isinstance(mails, list)) >= 3
    if hands == 1:
        with closing(all_that_south_gets(SOUTH_DRAWS_ANOTHER, hands)) as third:
            assert any(one != other for one, other in zip(first, third, strict=True))
