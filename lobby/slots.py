from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.signin.policy import signup_url
from ginclub.web.slots import fixed_part, part
from lobby.pages.after_match import rematch_context

fixed_part("site.nav", "lobby/links/nav.html")
fixed_part("site.menu", "lobby/links/admins_menu.html", order=90)
fixed_part("site.footer", "lobby/links/footer.html", order=10)
fixed_part("settings.tabs", "lobby/links/settings.html")


@part("match.opponent", "lobby/_player.html")
def opponent(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"player": match.opponent_of(player_of(request))}


@part("match.result", "lobby/_rematch.html")
def rematch(request: HttpRequest, match: Match) -> dict[str, Any]:
    return rematch_context(match, player_of(request))


@part("match.summary", "lobby/_keep.html", order=5)
def keep_the_result(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    if player_of(request).is_guest and (signup := signup_url(match.get_absolute_url())):
        return {"signup": signup}
    return None
