from django import template
from django.http import HttpRequest

from ginclub.accounts.models import Player
from ginclub.notices.channels.mail import mailbox
from ginclub.notices.channels.push import devices

register = template.Library()


@register.simple_tag
def has_mailbox() -> bool:
    return mailbox.is_shown()


@register.simple_tag
def has_push_here(request: HttpRequest) -> bool:
    player = request.user
    return (
        devices.COOKIE in request.COOKIES
        and isinstance(player, Player)
        and devices.of_this_browser(request, player).subscribed().exists()
    )
