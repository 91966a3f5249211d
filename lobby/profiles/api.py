from copy import deepcopy

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.accounts.faces import FACES
from ginclub.accounts.lookup import find_player
from lobby.members.profile_keys import PROFILE_KEYS
from lobby.profiles.views import profile_of


class ProfileSerializer(s.Serializer):
    name = s.CharField(source="player.name")
    face = s.ChoiceField(FACES, source="player.shown_face", help_text="A picture and a colour")
    is_program = s.BooleanField(source="player.is_program")
    authority = s.IntegerField()
    partners = s.IntegerField(help_text="From how many partners the Authority came")
    played = s.IntegerField(source="scorecard.played", help_text="Finished matches against people")
    won = s.IntegerField(source="scorecard.won")
    punctuality = s.FloatField(
        source="scorecard.punctuality", allow_null=True, help_text="The share of turns made in time"
    )
    joined = s.DateField()

    def get_fields(self) -> dict[str, s.Field]:
        added = {name: deepcopy(key.field) for name, key in PROFILE_KEYS.items()}
        return super().get_fields() | added


class OnePlayer(APIView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's profile."""
        player, viewer = find_player(name), player_of(request)
        added = {name: key.value(player, viewer=viewer) for name, key in PROFILE_KEYS.items()}
        return Response(ProfileSerializer(profile_of(player) | added).data)
