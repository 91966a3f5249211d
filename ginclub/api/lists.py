"""Lists, as `{"results": [...], "next": URL or null}`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.core import signing
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from ginclub.api.cursors import Keyset
from ginclub.errors import Malformed
from ginclub.text.cleaning import whole_number

PAGE_SIZE = 100


def page_of(
    request: Request,
    rows: QuerySet | Sequence[Any],
    write: Callable[[list[Any]], list[Any]],
    size: int = PAGE_SIZE,
    key: Callable[[Any], str] | None = None,
) -> Response:
    """`write` gets a whole page at once, so that it can fetch what it needs in one query."""
    offset = whole_number(request.query_params.get("offset", "0"))
    if offset is None:
        raise Malformed("malformed", _("offset must be a whole number."))
    signer = signing.Signer(salt=request.path)
    cursor = _read_cursor(signer, request.query_params.get("cursor"))
    places: Sequence[object]
    if isinstance(rows, QuerySet):
        keyset = Keyset(rows)
        found = list((keyset.after(cursor) if cursor else keyset.rows)[offset : offset + size + 1])
        places = [keyset.take_position(row) for row in found]
    elif key:  # sorted by it, and no two rows have the same
        found = [row for row in rows if key(row) > (cursor or "")][offset : offset + size + 1]
        places = list(map(key, found))
    else:  # such a list only grows, and at its end
        start = (cursor or 0) + offset
        found, places = list(rows[start : start + size + 1]), range(start + 1, start + size + 1)
    following = None
    if len(found) > size:
        url = remove_query_param(request.build_absolute_uri(), "offset")
        following = replace_query_param(url, "cursor", signer.sign_object(places[size - 1]))
    return Response({"results": write(found[:size]), "next": following})


def _read_cursor(signer: signing.Signer, text: str | None) -> Any:
    try:
        return signer.unsign_object(text) if text else None
    except signing.BadSignature:
        raise Malformed("malformed", _("Take the cursor from this list’s “next”.")) from None


def each(shape: type[serializers.BaseSerializer], **context: Any) -> Callable[[list[Any]], Any]:
    """For `page_of`: every row in this shape."""
    return lambda page: shape(page, many=True, context=context).data


@cache
def _list_of(item: type[serializers.Serializer]) -> serializers.Serializer:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "List", fields)


def lists(
    item: type[serializers.Serializer], operation_id: str, *filters: Any
) -> Callable[[Any], Any]:
    """Describes, for the OpenAPI document, a view that answers with `page_of`.

    A filter is an `OpenApiParameter`, or the serializer that reads the query.
    """
    offset = OpenApiParameter("offset", {"type": "integer", "minimum": 0, "maximum": 999_999_999})
    cursor = OpenApiParameter("cursor", str, description="As `next` gives it")
    return extend_schema(
        operation_id=operation_id, parameters=[cursor, offset, *filters], responses=_list_of(item)
    )
