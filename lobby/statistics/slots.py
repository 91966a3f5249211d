from typing import Any

from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.web.slots import part
from lobby.members.profile_keys import profile_key
from lobby.statistics.models import HeadToHead, Scorecard
from lobby.statistics.scorecards import statistics_of
from lobby.statistics.shapes import StatisticsSerializer

profile_key("statistics", StatisticsSerializer())(statistics_of)


@part("profile.record", "statistics/_record.html")
def record(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    between = HeadToHead.objects.filter(player=player, opponent=player_of(request)).first()
    return {"record": between} if between and between.played else None


@part("profile.body", "statistics/_profile.html", order=30)
def statistics(request: HttpRequest, player: Player) -> dict[str, Any]:
    found = statistics_of(player, player_of(request))
    own, club = _figures(found.scorecard), _figures(found.club)
    return {"statistics": found, "figures": [(name, own[name], club[name]) for name in own]}


def _figures(scorecard: Scorecard) -> dict[str, str]:
    return {
        _("Hands won"): _percent(scorecard.win_rate),
        _("Points a hand"): _tenths(scorecard.points_a_hand),
        _("Makes gin"): _percent(scorecard.gin_rate),
        _("Undercuts"): _percent(scorecard.undercut_rate),
        _("Is undercut"): _percent(scorecard.undercut_against_rate),
        _("Deadwood at a knock"): _tenths(scorecard.deadwood_at_knock),
    }


def _percent(share: float | None) -> str:
    return "—" if share is None else f"{share:.0%}"


def _tenths(mean: float | None) -> str:
    return "—" if mean is None else number_format(round(mean, 1), 1)
