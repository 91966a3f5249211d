from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import helped_since
from ginclub.web.slots import part
from moderation import leavers
from moderation.cases.filing import why_unreportable
from moderation.cases.judges import is_judge
from moderation.cases.queue import waiting_count
from moderation.models import Complaint
from moderation.sanctions import to_remind_of, why_out_of_reach

Values = dict[str, Any] | None


@part("lobby.top", "moderation/_standing.html", order=10)
def standing(request: HttpRequest) -> Values:
    player = player_of(request)
    waiting = is_judge(player) and waiting_count(player)
    sanctions = to_remind_of(player)
    return {"sanctions": sanctions, "waiting": waiting} if sanctions or waiting else None


@part("match.foot", "moderation/_report.html")
def report_a_match(request: HttpRequest, match: Match) -> Values:
    """A table makes no query for it. The form that it leads to tells of an open complaint."""
    player = player_of(request)
    if match.club_player:
        return None
    latest = None
    if not match.is_running:
        own = Complaint.objects.filed_by(player, since=helped_since(request))
        latest = next(
            iter(own.filter(match=match.pk).only("status", "due_at", "reporter", "accused")), None
        )
    may_file = not ((latest and latest.is_open) or why_unreportable(player, match))
    return {"match_id": match.pk, "latest": latest, "may_file": may_file}


@part("match.words", "moderation/_report_words.html")
def report_words(request: HttpRequest, match: Match) -> Values:
    return None if why_unreportable(player_of(request), match) else {"match_id": match.pk}


@part("invitation.foot", "moderation/_report_player.html")
def report_a_host(request: HttpRequest, host: Player, terms: object) -> Values:
    return report_a_player(request, host)


@part("profile.actions", "moderation/_report_player.html")
def report_a_player(request: HttpRequest, player: Player) -> Values:
    viewer = player_of(request)
    if why_unreportable(viewer, player):
        return None
    may_sanction = is_judge(viewer) and not why_out_of_reach(player, viewer)
    return {"name": player.name, "may_sanction": may_sanction}


@part("leaving.notes", "moderation/_leaving.html")
def what_outlasts_the_account(request: HttpRequest) -> Values:
    until = leavers.kept_until(player_of(request))
    return {"until": until} if until else None
