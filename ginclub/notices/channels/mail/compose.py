"""The one place that builds a mail: one recipient, a text part and an HTML part."""

from collections.abc import Sequence
from email.utils import formataddr, make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.models import Player
from ginclub.notices.channels.mail import addresses, unsubscribing
from ginclub.notices.messages import Message
from ginclub.notices.models import NoticeKind
from ginclub.state import identity

MOST_TURNS = 20  # mail programs cut a long mail short, and its way to unsubscribe with it


def account_mail(address: str, message: Message) -> EmailMessage:
    return _build(address, message.subject, [message], identity.address(), {})


def notice_mail(player: Player, kind: NoticeKind, messages: Sequence[Message]) -> EmailMessage:
    """Several messages are the turns that wait."""
    site, count = identity.address(), len(messages)
    links = {
        "unsubscribe": site + reverse("unsubscribe", args=[unsubscribing.token(player, kind)]),
        "preferences": site + reverse("notice_settings"),
    }
    with speaking_to(player):
        subject = ngettext("Your turn in %d match", "Your turn in %d matches", count) % count
        subject = subject if count > 1 else messages[0].subject
        if count > MOST_TURNS:
            messages = [*messages[:MOST_TURNS], _the_rest(count - MOST_TURNS)]
        return _build(player.email, subject, messages, site, links)


def _the_rest(count: int) -> Message:
    more = ngettext("%d more match waits for you", "%d more matches wait for you", count) % count
    return Message(more, [], "/", _("See them all in the lobby"))


def _build(
    address: str, subject: str, messages: Sequence[Message], site: str, links: dict[str, str]
) -> EmailMessage:
    subject = " ".join(subject.split())  # a name in it must not start a header of its own
    context: dict[str, Any] = links | {
        "subject": subject,
        "parts": messages,
        "site": site,
        "club_name": identity.club_name(),
        "language": translation.get_language(),
    }
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    mail = EmailMultiAlternatives(
        subject=subject,
        body=render_to_string("notices/mail.txt", context).strip() + "\n",
        from_email=formataddr((name or identity.club_name(), sender)),
        to=[addresses.in_ascii(address)],
        headers=_headers(sender, links.get("unsubscribe")),
    )
    mail.attach_alternative(render_to_string("notices/mail.html", context), "text/html")
    return mail


def _headers(sender: str, unsubscribe: str | None) -> dict[str, str]:
    if not settings.GINCLUB_MAIL_HEADERS:
        return {}
    headers = {"Auto-Submitted": "auto-generated"}
    if not settings.GINCLUB_MAIL_PROVIDER:  # Django's own would name this machine
        headers["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers
