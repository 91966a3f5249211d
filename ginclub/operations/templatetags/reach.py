"""Who can open a link that a trial gives out."""

import ipaddress
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext as _

from ginclub.state import identity

register = template.Library()


@register.simple_tag
def who_can_open(link: str = "") -> str:
    """With no link, of those that begin with the club's own address."""
    if settings.GINCLUB_URL:
        return ""
    host = urlsplit(link or identity.address()).hostname or ""
    if identity.is_loopback(host):
        words = _("This club is a trial, so its links open only on this computer.")
    elif _is_public(host):
        words = _("This club is a trial: its links open for anyone who can reach this computer.")
    else:
        words = _(
            "This club is a trial, so its links open only on the same network, such as your Wi-Fi."
        )
    return format_html('<p class="note">{}</p>', words)


def _is_public(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return False  # a trial answers to no name but the machine's own
