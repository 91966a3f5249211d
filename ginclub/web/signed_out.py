"""A request whose session has ended goes back to the page that sent it, by way of signing in.

What was typed waits in the browser: see `js/forms/drafts.js`.
"""

from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme

from ginclub.web.pages import is_htmx


def leads_to_sign_in(response: HttpResponse) -> bool:
    """Whether a view has turned a request away until its player signs in."""
    to = urlsplit(response.get("Location", ""))
    return to.query.startswith("next=") and to.path == resolve_url(settings.LOGIN_URL)


def turn_back(request: HttpRequest, *, to_sign_in: bool) -> HttpResponse | None:
    """To the page, and not to the form's own address, which may take only a POST."""
    if is_htmx(request):
        page = own_page(request, "HX-Current-URL") or "/"
    elif request.method != "POST" or not (page := own_page(request, "Referer")):
        return None
    if to_sign_in:
        page = f"{resolve_url(settings.LOGIN_URL)}?{urlencode({'next': page}, safe='/')}"
    if is_htmx(request):  # it would follow a redirect, and swap a whole page into a part
        return HttpResponse(status=401, headers={"HX-Redirect": page})
    return HttpResponseRedirect(f"{page}#unsent")  # any other redirect says that a form was taken


def own_page(request: HttpRequest, header: str) -> str:
    url = request.headers.get(header, "")
    if not url_has_allowed_host_and_scheme(url, request.get_host()):
        return ""
    parts = urlsplit(url)
    return f"/{parts.path.lstrip('/')}?{parts.query}".removesuffix("?")
