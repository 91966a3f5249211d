"""The caller's own account. Its address and password change only on the pages."""

from typing import Any

from django.conf import settings
from django.db import transaction
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts import membership
from ginclub.accounts.api import tokens
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.api.lists import lists, page_of
from ginclub.api.parsing import Choice, read_body
from ginclub.notices.preferences import PreferencesSerializer, change_preferences, write_preferences


class MeSerializer(serializers.Serializer):
    name = serializers.CharField()
    email = serializers.CharField()
    email_confirmed = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    is_moderator = serializers.BooleanField()
    is_admin = serializers.BooleanField()
    language = serializers.ChoiceField(settings.LANGUAGES)
    time_zone = serializers.CharField()
    preferences = PreferencesSerializer()
    next_commitment = serializers.CharField(
        help_text="SHA-256 of the secret of the next match that this player opens"
    )


class PreferenceChangesSerializer(PreferencesSerializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class MeChangesSerializer(serializers.Serializer):
    """What is left out stays as it is, within `preferences` too."""

    language = Choice(settings.LANGUAGES, required=False)
    time_zone = serializers.CharField(required=False, help_text="Such as Europe/Moscow")
    preferences = PreferenceChangesSerializer(required=False)


class TokenSerializer(serializers.Serializer):
    id = serializers.CharField()
    begins = serializers.CharField(help_text="The token's first characters")
    created_at = serializers.DateTimeField()


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Given only this once")


class DeletionSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The caller's own name, to confirm")


def write_me(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "email": player.email,
        "email_confirmed": addresses.is_confirmed(player),
        "joined_at": player.joined_at,
        "is_moderator": player.is_moderator,
        "is_admin": player.is_admin,
        "language": player.language or settings.LANGUAGE_CODE,
        "time_zone": player.zone.key,
        "preferences": write_preferences(player),
        "next_commitment": player.next_commitment,
    }


class Me(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """The caller, their preferences and the commitment of their next match."""
        return Response(write_me(player_of(request)))

    @extend_schema(request=MeChangesSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change the caller's language, time zone or preferences."""
        changes = read_body(MeChangesSerializer, request)
        with transaction.atomic():
            change_preferences(player=player_of(request), changes=changes.pop("preferences", {}))
            membership.set_locale(player=player_of(request), **changes)
        return self.get(request)


class Tokens(APIView):
    @lists(TokenSerializer, "tokens_list")
    def get(self, request: Request) -> Response:
        """The caller's API tokens, the newest first."""
        owned = tokens.tokens_of(player_of(request))
        return page_of(request, owned, lambda page: list(map(tokens.describe, page)))

    @extend_schema(request=None, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make another token."""
        return Response(tokens.make_token(player=player_of(request)), status=201)


class Token(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token."""
        tokens.revoke_token(player=player_of(request), token_id=token_id)
        return Response(status=204)


class Export(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """All that the club keeps about the caller."""
        return Response(membership.export_data(player=player_of(request)))


class Deletion(APIView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, resigning their matches."""
        typed_name = read_body(DeletionSerializer, request)["name"]
        membership.delete_account(player=player_of(request), typed_name=typed_name)
        return Response(status=204)
