from typing import Any

from django.http import HttpRequest

from ginclub.accounts.caller import player_of
from ginclub.notices.channels.mail.addresses import trouble_of
from ginclub.notices.channels.mail.blocking import next_try
from ginclub.web.slots import part


@part("lobby.top", "notices/_mail_trouble.html", order=20)
def mail_trouble(request: HttpRequest) -> dict[str, Any] | None:
    trouble = trouble_of(player_of(request))
    return {"trouble": trouble} if trouble else None


@part("account.mail_sent", "notices/_check_mail.html")
def mail_sent(request: HttpRequest) -> dict[str, Any]:
    return {"is_held_up": next_try() is not None}
