"""Reading a request's query string."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ginclub.errors import Malformed
from ginclub.text.cleaning import whole_number


def asked_number(request: HttpRequest, name: str, default: int) -> int:
    number = whole_number(request.GET.get(name, "").strip() or str(default))
    if number is None:
        message = _("%(field)s must be a whole number of at most nine digits.")
        raise Malformed("malformed", message % {"field": name})
    return number


def asked_page(request: HttpRequest, rows: Any, size: int) -> Page:
    """A number that is no page gives the nearest one."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
