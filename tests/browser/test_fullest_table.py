import pytest

from tests.browser.table import Fingers, fits_the_screen

pytestmark = pytest.mark.once

NAMES = ("Щ" * 30, "W" * 30)

# The clock has played the reader's last turn, and the opponent has since taken a card and
# twice given time: every line that the table can show at once.
SCENE = f"""
from django.db import transaction
from games.deadlines import Timekeeper
from games.extensions import give_time
from games.log import LogAppender
from games.moves import advance_match
from games.rules.view import clock_move
from ginclub.accounts.models import Player
from tests.harness.matches import fresh, new_match, play, stacked_deck

reader, other = map(Player.objects.named, {NAMES!r})
deck = stacked_deck("2s 3s 4s 5s 6s 7s 9h 9d 9c Kd", "Ah 3h 5h 7h Jh 2d 4d 6d 8d Qc", "Ts Th")
match = new_match(reader, other, deck=deck, variant="hollywood", double_spades=True, target=500)
match = fresh(play(match, "pass", "draw_upcard", "discard Qc"))
with transaction.atomic():
    keeper = Timekeeper()
    log = LogAppender(match, keeper.now)
    while match.turn == 0:
        log.play(clock_move(match.view(0)))
    advance_match(log, keeper)
play(match, "draw_upcard", "discard Jh")
for _ in range(2):
    give_time(match_id=match.pk, player=other)
print(match.get_absolute_url())
"""


@pytest.mark.parametrize("locale", ["ru-RU", "en-GB"])
def test_the_fullest_table_needs_no_scrolling_on_a_phone(club, visit, locale):
    reader, _other = club.members(*NAMES)
    page = visit(club, reader, locale=locale, reduced_motion="reduce")
    page.goto(club.shell(SCENE).strip())
    fingers = Fingers(page)
    assert "×2" in page.locator(".news").inner_text()
    assert fits_the_screen(page)
    fingers.send("#draw-stock")
    assert fits_the_screen(page)
    fingers.pick("Kd")
    assert fits_the_screen(page)
    fingers.send(".slot:has(#pick-Kd) .knock")
    assert fits_the_screen(page)
    fingers.send("button[value=knock]")
    assert page.locator(".showdown").count()
    assert fits_the_screen(page)
