"""The Learn tab, and its lessons, which read as one short book."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from games.learn.examples import SHOWDOWNS
from games.learn.glossary import sorted_terms
from games.play.moves import limit_for
from games.rules import score, showdown
from games.terms import Pace

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Chapter(NamedTuple):
    name: str  # of its URL and of its template
    title: "StrOrPromise"
    summary: "StrOrPromise"


CHAPTERS = (
    Chapter("start", pgettext_lazy("chapter", "Start"), _("The whole game in two minutes.")),
    Chapter(
        "rules",
        pgettext_lazy("chapter", "Rules"),
        _("Everything from the deal to the bonuses, in pictures, and the variants."),
    ),
    Chapter(
        "questions",
        pgettext_lazy("chapter", "Questions"),
        _("Short answers to what beginners ask."),
    ),
    Chapter(
        "strategy", pgettext_lazy("chapter", "Strategy"), _("Five habits that win more hands.")
    ),
    Chapter(
        "glossary",
        pgettext_lazy("chapter", "Glossary"),
        _("The club’s words, and others that you may hear."),
    ),
    Chapter(
        "about",
        pgettext_lazy("chapter", "The club"),
        _("How we play here, and how we treat each other."),
    ),
)


def _figures() -> dict[str, Any]:
    """What the text quotes from the rules and from this club's settings."""
    return {
        "gin_bonus": showdown.GIN_BONUS,
        "undercut_bonus": showdown.UNDERCUT_BONUS,
        "game_bonus": score.GAME_BONUS,
        "shutout_bonus": score.SHUTOUT_BONUS,
        "hand_bonus": score.HAND_BONUS,
        "daily_limit": limit_for(Pace.DAILY),
        "live_limit": limit_for(Pace.LIVE),
        "complaint_limit": settings.GINCLUB_COMPLAINT_SECONDS,
        "examples": {name: p.hand and p.hand.showdown for name, p in SHOWDOWNS.items()},
    }


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    numerals = ("As", "2h", "3c", "4d", "5s", "6h")
    lessons = zip(numerals, CHAPTERS, strict=True)
    return render(request, "learn/learn.html", {"lessons": list(lessons)})


@require_safe
def read(request: HttpRequest, chapter: Chapter) -> HttpResponse:
    context = {
        "chapter": chapter,
        "later": CHAPTERS[CHAPTERS.index(chapter) + 1 :],
        "terms": sorted_terms,
    }
    return render(request, f"learn/{chapter.name}.html", context | _figures())
