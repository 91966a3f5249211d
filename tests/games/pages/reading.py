"""Reading the table's pages as a player does."""

import re

from django.utils.html import strip_tags

from tests.harness.matches import fresh, stacked_deck
from tests.harness.players import pages

DEFENDER = "6h Tc Td Th 2s 2c 2d 4s 5d 3c"
DECK = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", DEFENDER, "7d Kd Ts")


def read(response):
    """The page's words, with each card drawn as its code."""
    html = re.sub(r'<span class="card[^>]*data-card="(..)".*?</span>', r"\1", response.text)
    return " ".join(strip_tags(re.sub("<(t|li|small|p)", r" <\1", html)).split())


def look(player, match, query=""):
    return read(pages(player).get(f"/matches/{match.pk}/{query}"))


def post(player, match, **form):
    form = {"version": fresh(match).version} | form
    return pages(player).post(f"/matches/{match.pk}/move/", form, follow=True)


def by_script(player, match, path="", **form):
    """As htmx asks: a GET, or with a form a POST."""
    url, headers = f"/matches/{match.pk}/{path}", {"HX-Request": "true"}
    if not form:
        return pages(player).get(url, headers=headers)
    return pages(player).post(url, {"version": fresh(match).version} | form, headers=headers)
