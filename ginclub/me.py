"""`me/` in the API, which joins the account and its notices. It changes no way in."""

from typing import Any

from django.conf import settings
from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.accounts.faces import FACES
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.membership.changes import change_settings
from ginclub.accounts.membership.programs import set_program
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.helped import check_not_helped
from ginclub.api.parsing import Choice, read_body
from ginclub.notices.api.shapes import PreferenceChangesSerializer, PreferencesSerializer
from ginclub.notices.preferences import change_preferences, preferences_of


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
    preferences = serializers.SerializerMethodField()

    @extend_schema_field(PreferencesSerializer)
    def get_preferences(self, player: Player) -> Any:
        return PreferencesSerializer(preferences_of(player)).data

    def get_email_confirmed(self, player: Player) -> bool:
        return addresses.is_confirmed(player)


class MeChangesSerializer(SwitchesSerializer):
    """What is left out stays as it is, within `preferences` too."""

    language = Choice(settings.LANGUAGES)
    time_zone = serializers.CharField(help_text="Such as Europe/Moscow")
    face = Choice(FACES)
    is_program = serializers.BooleanField(help_text="For good, once it has been in a match as one")
    preferences = PreferenceChangesSerializer()

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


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
            change_preferences(player=player_of(request), changes=changes.pop("preferences", {}))
            if "is_program" in changes:
                check_not_helped(request)
                set_program(player=player_of(request), is_program=changes.pop("is_program"))
            change_settings(player=player_of(request), **changes)
        return self.get(request)
