"""Adds to the OpenAPI document what every route has in common."""

from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

ERRORS = {
    "400": "Malformed",
    "401": "Not signed in",
    "403": "Not allowed",
    "404": "Not found, or not the caller's",
    "409": "Stale, off turn or too late",
    "413": "Too large",
    "422": "Against the rules of play",
    "429": "Too fast",
    "503": "The database is out of reach or full",
}


class CauseSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField(help_text="In the caller's language")


class ErrorSerializer(serializers.Serializer):
    error = CauseSerializer()


class BearerScheme(KnoxTokenScheme):
    target_class = "ginclub.accounts.api.authentication.BearerAuthentication"
    name = "token"


class ClubSchema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            for status, description in ERRORS.items():
                answer = {
                    "description": description,
                    "content": {"application/json": {"schema": error}},
                }
                operation["responses"].setdefault(status, answer)
        return operation
