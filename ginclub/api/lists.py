"""Lists, as `{"results": [...], "next": URL or null}`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ginclub.errors import Malformed
from ginclub.text.cleaning import whole_number

PAGE_SIZE = 100


def page_of(
    request: Request,
    rows: QuerySet | Sequence[Any],
    write: Callable[[list[Any]], list[Any]],
    size: int = PAGE_SIZE,
) -> Response:
    """`write` gets a whole page at once, so that it can fetch what it needs in one query."""
    offset = whole_number(request.query_params.get("offset", "0"))
    if offset is None:
        raise Malformed("malformed", _("offset must be a whole number."))
    found = list(rows[offset : offset + size + 1])
    following = replace_query_param(request.build_absolute_uri(), "offset", offset + size)
    return Response(
        {"results": write(found[:size]), "next": following if len(found) > size else None}
    )


@cache
def _list_of(item: type[serializers.Serializer]) -> serializers.Serializer:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "List", fields)


def lists(item: type[serializers.Serializer], operation_id: str) -> Callable[[Any], Any]:
    """Describes, for the OpenAPI document, a view that answers with `page_of`."""
    offset = OpenApiParameter("offset", {"type": "integer", "minimum": 0, "maximum": 999_999_999})
    return extend_schema(operation_id=operation_id, parameters=[offset], responses=_list_of(item))
