"""The caller's own account. Its address and password change only on the pages."""

from django.conf import settings
from django.db import transaction
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.api.sections import ME_SECTIONS
from ginclub.accounts.caller import player_of
from ginclub.accounts.faces import FACES
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.membership import tokens
from ginclub.accounts.membership.changes import change_settings, delete_account
from ginclub.accounts.membership.export import export_response
from ginclub.accounts.membership.programs import set_program
from ginclub.accounts.membership.tokens import NewTokenSerializer, TokenSerializer
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.helped import check_not_helped
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import Choice, read_body
from ginclub.web.handling import runs_long


class SwitchesSerializer(serializers.Serializer):
    goes_to_next_match = serializers.BooleanField(help_text="After a turn, on the pages")
    shows_presence = serializers.BooleanField(help_text="To a partner, at the table")
    is_listed = serializers.BooleanField(help_text="On the list of members")
    sees_ratings = serializers.BooleanField()


class MeSerializer(SwitchesSerializer):
    name = serializers.CharField()
    email = serializers.CharField(help_text="Empty for a member who has no mail")
    email_confirmed = serializers.SerializerMethodField()
    joined_at = serializers.DateTimeField()
    is_moderator = serializers.BooleanField()
    is_admin = serializers.BooleanField()
    is_program = serializers.BooleanField()
    face = serializers.ChoiceField(FACES, source="shown_face")
    language = serializers.ChoiceField(settings.LANGUAGES, source="spoken_language")
    time_zone = serializers.CharField(source="zone.key")
    next_commitment = serializers.CharField(
        help_text="SHA-256 of the secret of the next match that this player opens"
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        sections = {key: section.field() for key, section in ME_SECTIONS.items()}
        return super().get_fields() | sections

    def get_email_confirmed(self, player: Player) -> bool:
        return addresses.is_confirmed(player)


class MeChangesSerializer(SwitchesSerializer):
    """What is left out stays as it is, within `preferences` too."""

    language = Choice(settings.LANGUAGES)
    time_zone = serializers.CharField(help_text="Such as Europe/Moscow")
    face = Choice(FACES)
    is_program = serializers.BooleanField(help_text="For good, once it has been in a match as one")

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields() | {key: one.changes() for key, one in ME_SECTIONS.items()}
        for field in fields.values():
            field.required = False
        return fields


class DeletionSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The caller's own name, to confirm")


class Me(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """The caller, their preferences and the commitment of their next match."""
        return Response(MeSerializer(player_of(request)).data)

    @extend_schema(request=MeChangesSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change the caller's language, time zone, face, switches, preferences or `is_program`."""
        changes = read_body(MeChangesSerializer, request)
        with transaction.atomic():
            lock_players(player_of(request).pk)
            for key, section in ME_SECTIONS.items():
                section.change(player=player_of(request), changes=changes.pop(key, {}))
            if "is_program" in changes:
                check_not_helped(request)
                set_program(player=player_of(request), is_program=changes.pop("is_program"))
            change_settings(player=player_of(request), **changes)
        return self.get(request)


class Tokens(APIView):
    @lists(TokenSerializer, "tokens_list")
    def get(self, request: Request) -> Response:
        """The caller's API tokens, the newest first."""
        owned = tokens.tokens_of(player_of(request))
        return page_of(request, owned, each(TokenSerializer))

    @extend_schema(request=None, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make another token."""
        check_not_helped(request)
        return Response(tokens.make_token(player=player_of(request)), status=201)


class Token(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token."""
        tokens.revoke_token(player=player_of(request), token_id=token_id)
        return Response(status=204)


@runs_long
class Export(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        """All that the club keeps about the caller. One download at a time."""
        check_not_helped(request)
        return export_response(player=player_of(request))


class Deletion(APIView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, resigning their matches."""
        check_not_helped(request)
        typed_name = read_body(DeletionSerializer, request)["name"]
        delete_account(player=player_of(request), typed_name=typed_name)
        return Response(status=204)
