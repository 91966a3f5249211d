from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.operations.checkup.findings import State
from ginclub.operations.monitoring.status import club_status
from ginclub.web.handling import runs_long


class LabelledSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField(help_text="In the caller's language")  # type: ignore[assignment]


class StatusCheckSerializer(LabelledSerializer):
    state = serializers.ChoiceField([state.value for state in State])
    text = serializers.CharField(help_text="What was found and, for a fault, how to mend it")


class StatusFigureSerializer(LabelledSerializer):
    value = serializers.FloatField(allow_null=True, help_text="Null if there is nothing to measure")


class OutageSerializer(serializers.Serializer):
    start = serializers.DateTimeField()
    end = serializers.DateTimeField()


class ClubStatusSerializer(serializers.Serializer):
    release = serializers.CharField()
    healthy = serializers.BooleanField(help_text="Whether no check found a fault")
    checks = StatusCheckSerializer(many=True)
    figures = StatusFigureSerializer(many=True)
    outages = OutageSerializer(many=True, help_text="The latest five")


@runs_long
class ClubStatus(APIView):
    @extend_schema(responses=ClubStatusSerializer)
    def get(self, request: Request) -> Response:
        """The checks of the club's set-up, and its figures. For admins."""
        return Response(ClubStatusSerializer(club_status(admin=player_of(request))).data)
