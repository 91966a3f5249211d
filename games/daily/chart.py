"""A result as its page draws it."""

from typing import Any

from django.utils.translation import gettext as _

from games.daily.results import Band, Result
from ginclub.text.numbers import signed


def result_context(result: Result) -> dict[str, Any]:
    tallest = max(band.players for band in result.club) or 1
    bars = [
        {
            "label": _label(band),
            "players": band.players,
            "width": round(100 * band.players / tallest),
            "mine": band.holds(result.points),
            "experts": band.holds(result.expert),
        }
        for band in result.club
    ]
    return {
        "points": signed(result.points),
        "expert": signed(result.expert),
        "lead": result.points - result.expert,
        "bars": bars,
        "players": sum(band.players for band in result.club),
        "share_line": result.share_line,
    }


def _label(band: Band) -> str:
    least, most = (None if end is None else signed(end) for end in (band.least, band.most))
    if least is None:
        return _("%s or less") % most
    return _("%s or more") % least if most is None else f"{least} … {most}"
