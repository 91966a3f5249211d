"""What the views of pages have in common."""

from django.http import HttpRequest
from django.views.decorators.http import require_http_methods

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    """Whether a script asks for a part of a page, and not a browser for a whole one."""
    return "HX-Request" in request.headers
