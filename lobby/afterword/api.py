from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lobby.afterword.profiles import find_player, profile_of


class ProfileSerializer(serializers.Serializer):
    name = serializers.CharField()
    authority = serializers.IntegerField()


class OnePlayer(APIView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's profile."""
        return Response(ProfileSerializer(profile_of(find_player(name))).data)
