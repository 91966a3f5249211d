"""The one place that builds a mail: one recipient, a text part and an HTML part."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from email.utils import formataddr, make_msgid, parseaddr
from typing import Any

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
from ginclub.notices.models import Notice, NoticeKind
from ginclub.state import identity
from ginclub.state.config import Config, config

NEVER = datetime.max.replace(tzinfo=UTC)
MOST_LISTED = 20  # mail programs cut a long mail short, and its way to unsubscribe with it


def account_mail(address: str, message: Message, under: Config = config) -> EmailMessage:
    return _build(address, message.subject, [message], identity.address(), {}, under)


def notice_mail(player: Player, written: Mapping[Notice, Message]) -> EmailMessage:
    """Several are listed nearest deadline first. Its link stops the kind that heads the list."""
    notices = sorted(written, key=lambda notice: written[notice].expires_at or NEVER)
    site, token = identity.address(), unsubscribing.token(player, NoticeKind(notices[0].kind))
    links = {
        "unsubscribe": site + reverse("unsubscribe", args=[token]),
        "preferences": site + reverse("notice_settings"),
    }
    by_kind = defaultdict(list)
    for notice in notices:
        by_kind[notice.kind].append(written[notice])
    with speaking_to(player):
        subject = " · ".join(_subject(kind, messages) for kind, messages in by_kind.items())
        messages = [written[notice] for notice in notices[:MOST_LISTED]]
        if len(notices) > MOST_LISTED:
            messages.append(_the_rest(len(notices) - MOST_LISTED))
        return _build(player.email, subject, messages, site, links, config)


def _subject(kind: str, messages: Sequence[Message]) -> str:
    n = len(messages)
    if n == 1:
        return messages[0].subject
    if kind == NoticeKind.TURN:
        return ngettext("Your turn in %d match", "Your turn in %d matches", n) % n
    if kind == NoticeKind.REMINDER:
        return (
            ngettext("Time is running out in %d match", "Time is running out in %d matches", n) % n
        )
    return ngettext("You missed a turn in %d match", "You missed a turn in %d matches", n) % n


def _the_rest(count: int) -> Message:
    more = ngettext("%d more match", "%d more matches", count) % count
    return Message(more, [], "/", _("See them all in the club"))


def _build(
    address: str,
    subject: str,
    messages: Sequence[Message],
    site: str,
    links: dict[str, str],
    under: Config,
) -> EmailMessage:
    subject = " ".join(subject.split())  # a name in it must not start a header of its own
    context: dict[str, Any] = links | {
        "subject": subject,
        "parts": messages,
        "site": site,
        "club_name": identity.club_name(),
        "language": translation.get_language(),
    }
    name, sender = parseaddr(under.DEFAULT_FROM_EMAIL)
    mail = EmailMultiAlternatives(
        subject=subject,
        body=render_to_string("notices/mail.txt", context).strip() + "\n",
        from_email=formataddr((name or identity.club_name(), sender)),
        to=[addresses.in_ascii(address)],
        headers=_headers(sender, links.get("unsubscribe"), under),
    )
    mail.attach_alternative(render_to_string("notices/mail.html", context), "text/html")
    return mail


def _headers(sender: str, unsubscribe: str | None, under: Config) -> dict[str, str]:
    if not under.GINCLUB_MAIL_HEADERS:
        return {}
    headers = {"Auto-Submitted": "auto-generated"}
    if not under.GINCLUB_MAIL_PROVIDER:  # Django's own would name this machine
        headers["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers
