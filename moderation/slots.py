from typing import Any

from django.http import HttpRequest
from rest_framework.serializers import CharField, ListField

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import helped_since
from ginclub.accounts.signin.policy import club_sends_mail
from ginclub.notices.channels.mail.addresses import trouble_of
from ginclub.web.slots import fixed_part, part
from lobby.members.profile_keys import profile_key
from moderation import leavers
from moderation.cases.filing import why_unreportable
from moderation.cases.queue import earlier_sanctions, waiting_count
from moderation.judges import is_judge
from moderation.models import Complaint, Sanction
from moderation.sanctions import to_remind_of, why_out_of_reach

Values = dict[str, Any] | None

fixed_part("site.menu", "moderation/links/menu.html")
fixed_part("site.footer", "moderation/links/footer.html")


@part("lobby.top", "moderation/_standing.html", order=10)
def standing(request: HttpRequest) -> Values:
    player = player_of(request)
    waiting = is_judge(player) and waiting_count(player)
    sanctions = to_remind_of(player)
    return {"sanctions": sanctions, "waiting": waiting} if sanctions or waiting else None


@part("desk.top", "moderation/_no_alerts.html")
def no_alerts_by_mail(request: HttpRequest) -> Values:
    player = player_of(request)
    return None if club_sends_mail() and player.email and not trouble_of(player) else {}


@part("lobby.top", "moderation/_no_alerts.html", order=11)
def ask_a_judge_for_an_address(request: HttpRequest) -> Values:
    can_be_mended = is_judge(player_of(request)) and club_sends_mail()
    return no_alerts_by_mail(request) if can_be_mended else None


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


_KINDS = ListField(child=CharField(), allow_null=True, help_text="In force. For moderators only")


@profile_key("sanctions", _KINDS)
def kinds_in_force(player: Player, *, viewer: Player) -> list[str] | None:
    return [one.kind for one in _in_force(player, viewer)] if is_judge(viewer) else None


@part("profile.top", "moderation/_in_force.html")
def sanctions_in_force(request: HttpRequest, player: Player) -> Values:
    viewer = player_of(request)
    return {"in_force": _in_force(player, viewer)} if is_judge(viewer) else None


def _in_force(player: Player, judge: Player) -> list[Sanction]:
    return [sanction for sanction in earlier_sanctions(player, judge) if sanction.in_force]


@part("leaving.notes", "moderation/_leaving.html")
def what_outlasts_the_account(request: HttpRequest) -> Values:
    player = player_of(request)
    until = leavers.kept_until(player)
    return {"until": until} if until and player.email else None
