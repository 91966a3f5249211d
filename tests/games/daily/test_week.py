import re

from tests.games.daily.test_daily import finish, start
from tests.harness.matches import resign
from tests.harness.players import pages


def week(player):
    """On the Learn tab: the heading, each day's card, and whether today's deal is urged."""
    page = pages(player).get("/learn/").text
    part = re.search(r'<section class="panel felt.*?</section>', page, re.S)[0]
    days = " ".join(re.findall(r'class="card ([\w-]+)', part)).replace("suit-h", "played")
    return re.search(r"<h2>\s*(.*)", part)[1], days, "primary" in part


def test_the_learn_tab_shows_the_streak_and_the_last_seven_days(clock, north):
    assert week(north) == ("One hand a day starts a streak", "gap " * 6 + "back", True)
    finish(start(north))
    assert week(north) == ("1 day in a row", "gap " * 6 + "played", False)
    clock.run(days=1)
    match = start(north)
    assert week(north) == ("1 day in a row", "gap " * 5 + "played back", True)
    resign(match, north)
    assert week(north)[1:] == ("gap " * 5 + "played gap", False)
