"""A trial's mail."""

from typing import Any

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ginclub.errors import NotFound
from ginclub.notices.channels.mail import mailbox
from ginclub.web.query import asked_page

PAGE_SIZE = 30
COOKIE = "mailbox"

# Mail has no other kind of style. The library's types admit no view that takes an argument.
allow_inline_style: Any = csp_update({"style-src": [UNSAFE_INLINE]})


def _check(key: str) -> None:
    if not mailbox.is_shown():
        raise NotFound
    if not constant_time_compare(key, mailbox.key()):
        raise NotFound(_("The mailbox opens only by the link that the club prints when it starts."))


@require_safe
@never_cache
def all_mail(request: HttpRequest) -> HttpResponse:
    _check(request.GET.get("key") or request.COOKIES.get(COOKIE, ""))
    if "key" in request.GET:
        response = redirect("mailbox")
        response.set_cookie(COOKIE, mailbox.key(), path=request.path, httponly=True, samesite="Lax")
        return response
    page = asked_page(request, mailbox.names(), PAGE_SIZE)
    mails = list(filter(None, map(mailbox.read, page)))
    return render(request, "notices/mailbox.html", {"mails": mails, "page": page})


@require_safe
@never_cache
@allow_inline_style
def one_mail(request: HttpRequest, name: str) -> HttpResponse:
    _check(request.COOKIES.get(COOKIE, ""))
    mail = mailbox.read(name)
    if mail is None:
        raise NotFound
    return HttpResponse(mail.html)
