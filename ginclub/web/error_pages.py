"""One answer for every refusal: JSON under /api/, and a page elsewhere."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import render
from django.utils.translation import gettext as _

from ginclub.errors import ClubError, Forbidden, Malformed, NotFound
from ginclub.web.pages import is_htmx
from ginclub.web.signed_out import turn_back

_BAD_ORIGIN = REASON_BAD_ORIGIN.partition("%s")[0]


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def error_body(refused: ClubError) -> dict[str, dict[str, str]]:
    return {"error": {"code": refused.code, "message": refused.message}}


def explain(request: HttpRequest, refused: ClubError) -> HttpResponse:
    response: HttpResponse
    if is_api(request):
        response = JsonResponse(error_body(refused), json_dumps_params={"ensure_ascii": False})
    elif is_htmx(request):  # the page shows it as a passing note
        response = HttpResponse(refused.message, content_type="text/plain; charset=utf-8")
    else:
        if refused.status >= 500 or not hasattr(request, "user"):
            request.user = AnonymousUser()  # the page must not need the database
        response = render(request, "site/error.html", {"refused": refused})
    response.status_code = refused.status
    for name, value in refused.headers.items():
        response[name] = value
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFieldsSent):
        message = _("A form or a query may have at most %d fields.")
        limit = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return explain(request, Malformed("too_many_fields", message % limit))
    return explain(request, Malformed("malformed", _("The club could not read this request.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, Forbidden("not_allowed", _("You are not allowed to do this.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, NotFound())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Django looks at the origin first, so this form is the club's own. Its token is outdated, as
    # when the player has signed in again in another tab.
    is_ours = "Origin" in request.headers and not reason.startswith(_BAD_ORIGIN)
    is_outdated = is_ours and settings.CSRF_COOKIE_NAME in request.COOKIES and not is_api(request)
    if is_outdated and (back := turn_back(request, to_sign_in=False)):
        messages.warning(request, _("The page had gone stale, so nothing was sent. Try again."))
        return back
    message = _("This form has gone stale. Go back, reload the page and try again.")
    return explain(request, Forbidden("csrf", message))


def server_error(request: HttpRequest) -> HttpResponse:
    fault = ClubError("server_error", _("Something broke on our side. Please try again."))
    fault.status = 500
    return explain(request, fault)
