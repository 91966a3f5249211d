from typing import Any

from django.http import HttpRequest

from ginclub.accounts.caller import player_of
from ginclub.accounts.signin.ways_in import has_nothing_to_try
from ginclub.web.slots import part


@part("lobby.top", "account/_only_this_browser.html", order=15)
def offer_a_way_in(request: HttpRequest) -> dict[str, Any] | None:
    return {} if has_nothing_to_try(player_of(request)) else None
