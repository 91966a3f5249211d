"""Serves the OpenAPI document, which changes only with the code."""

import gzip
import threading
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

_building = threading.Lock()


@require_safe
@vary_on_headers("Accept-Encoding")
def document(request: HttpRequest) -> HttpResponse:
    encoding = "gzip" if "gzip" in request.headers.get("Accept-Encoding", "") else "identity"
    with _building:
        response = HttpResponse(_encoded()[encoding], OpenApiJsonRenderer.media_type)
    if encoding == "gzip":
        response["Content-Encoding"] = encoding
    return response


@cache
def _encoded() -> dict[str, bytes]:
    """Compressed once too, which for each request would cost more than a page."""
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)
        plain = OpenApiJsonRenderer().render(schema, renderer_context={})
    return {"identity": plain, "gzip": gzip.compress(plain)}
