from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.shapes import moment
from games.daily.attempts import start_attempt
from games.daily.results import day_for
from ginclub.accounts.caller import player_of


class DailyResultSerializer(s.Serializer):
    points = s.IntegerField(help_text="Negative for a lost hand")
    expert = s.IntegerField(help_text="What the expert made of the same cards")


class DailyBandSerializer(s.Serializer):
    least = s.IntegerField(allow_null=True)
    most = s.IntegerField(allow_null=True)
    players = s.IntegerField()


class DailySerializer(s.Serializer):
    date = s.DateField()
    ends_at = moment()
    commitment = s.CharField()
    streak = s.IntegerField()
    match = s.CharField(allow_null=True)
    result = DailyResultSerializer(allow_null=True, help_text="Once the caller has finished")
    club = DailyBandSerializer(
        source="result.club", many=True, allow_null=True, help_text="How the club did, likewise"
    )
    share_line = s.CharField(source="result.share_line", allow_null=True)


class Daily(APIView):
    @extend_schema(responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """Today's deal, and how the caller has done at it."""
        return Response(DailySerializer(day_for(player_of(request))).data)

    @extend_schema(request=None, responses=DailySerializer)
    def post(self, request: Request) -> Response:
        """Start today's deal, or find it started."""
        start_attempt(player=player_of(request))
        return self.get(request)
