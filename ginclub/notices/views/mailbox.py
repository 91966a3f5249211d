"""A trial's mail."""

from typing import Any

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.errors import NotFound
from ginclub.notices.channels.mail import mailbox
from ginclub.web.query import asked_page

PAGE_SIZE = 30

# Mail has no other kind of style. The library's types admit no view that takes an argument.
allow_inline_style: Any = csp_update({"style-src": [UNSAFE_INLINE]})


@require_safe
def all_mail(request: HttpRequest) -> HttpResponse:
    if not mailbox.is_open_to(request):
        raise NotFound
    page = asked_page(request, mailbox.names(), PAGE_SIZE)
    mails = list(filter(None, map(mailbox.read, page)))
    return render(request, "notices/mailbox.html", {"mails": mails, "page": page})


@require_safe
@allow_inline_style
def one_mail(request: HttpRequest, name: str) -> HttpResponse:
    mail = mailbox.read(name) if mailbox.is_open_to(request) else None
    if mail is None:
        raise NotFound
    return HttpResponse(mail.html)
