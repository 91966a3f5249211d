"""Serves the OpenAPI document, which changes only with the code."""

import threading
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

_building = threading.Lock()


@require_safe
def document(request: HttpRequest) -> HttpResponse:
    with _building:
        return HttpResponse(_rendered(), content_type=OpenApiJsonRenderer.media_type)


@cache
def _rendered() -> bytes:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)
        return bytes(OpenApiJsonRenderer().render(schema, renderer_context={}))
