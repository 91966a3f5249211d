"""Gives every error of the API the one shape."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from ginclub.db.trouble import is_outage
from ginclub.errors import ClubError, Malformed, NotFound, database_trouble
from ginclub.web.error_pages import error_body, explain


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    refused = _as_refusal(error)
    if refused is None:
        return None
    return Response(error_body(refused), status=refused.status, headers=refused.headers)


def unknown_address(request: HttpRequest) -> HttpResponse:
    if resolve(f"{request.path_info}/").url_name != "api_unknown":
        return explain(request, NotFound(_("This address needs a slash at its end.")))
    return explain(request, NotFound())


def _as_refusal(error: Exception) -> ClubError | None:
    if isinstance(error, ClubError):
        return error
    if isinstance(error, Http404):
        return NotFound()
    if is_outage(error):
        return database_trouble(error)
    if isinstance(error, exceptions.ValidationError):
        return Malformed("malformed", " ".join(_faults(error.detail))[:500])
    if isinstance(error, exceptions.APIException):
        message = str(error.detail)
        if isinstance(error, exceptions.NotAuthenticated):
            message = _("Sign in, or send the header “Authorization: Bearer TOKEN”.")
        refused = ClubError(error.default_code, message)
        refused.status = error.status_code
        if error.status_code == 401:
            refused.headers["WWW-Authenticate"] = "Bearer"
        return refused
    return None


def _faults(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            named = field if key == "non_field_errors" else f"{field}.{key}".lstrip(".")
            yield from _faults(inner, named)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
