"""Reading a request's body and query."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from ginclub.errors import Malformed
from ginclub.text.cleaning import check_storable

DEEPEST = 16


class AlwaysJson(BaseContentNegotiation):
    """There is one format, so a missing or careless Content-Type or Accept does no harm."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class JsonParser(BaseParser):
    """A JSON object in UTF-8 or UTF-16, with nothing in it that a database could not store."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            data = json.loads(stream.read(), parse_constant=_not_a_number)
        except RecursionError:
            raise _too_deep() from None
        except UnicodeError:
            raise Malformed("bad_encoding", _("The body is not UTF-8.")) from None
        except ValueError as error:
            raise Malformed("bad_json", _("The body is not valid JSON: %s") % error) from None
        if not isinstance(data, dict):
            raise Malformed("bad_json", _("The body must be a JSON object."))
        _check(data, depth=1)
        return data


def _not_a_number(name: str) -> NoReturn:
    raise ValueError(name)


def _too_deep() -> Malformed:
    return Malformed("too_deep", _("JSON may be nested at most %d levels deep.") % DEEPEST)


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        check_storable(value)
    elif isinstance(value, dict | list):
        if depth > DEEPEST:
            raise _too_deep()
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(item, depth + 1)


class Choice(serializers.ChoiceField):
    """Takes " Daily " for "daily", and lists the choices when it refuses."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.strip().lower() if isinstance(data, str) else data)

    def fail(self, key: str, **details: Any) -> NoReturn:
        if key == "invalid_choice":
            message = _("Choose one of: %s.") % ", ".join(self.choices)
            raise serializers.ValidationError(message, key)
        super().fail(key, **details)


def read_body(serializer_class: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    """A null that means nothing in its field is a key left out, as many clients write one."""
    body = dict(request.data)
    serializer = serializer_class(data=body)
    for name, field in serializer.fields.items():
        if body.get(name) is None and not field.allow_null:
            body.pop(name, None)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def read_query(shape: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    """An empty value is a key left out."""
    query = shape(data={key: value for key, value in request.query_params.items() if value})
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)
