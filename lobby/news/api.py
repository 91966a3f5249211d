from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.api.lists import each, lists, page_of
from lobby.afterword.authority import words_this_week
from lobby.news import latest


class NamedSerializer(s.Serializer):
    name = s.CharField()
    is_program = s.BooleanField()


class ClubResultSerializer(s.Serializer):
    id = s.CharField(help_text="The match's, which only its players can open")
    players = s.SerializerMethodField(help_text="By seat")
    winner = s.IntegerField(help_text="A seat")
    score = s.SerializerMethodField(
        help_text="By seat: points without bonuses, or Hollywood's games. Null if it ended early"
    )
    rated = s.BooleanField()
    ended_at = s.DateTimeField()

    @extend_schema_field(NamedSerializer(many=True))
    def get_players(self, match: Match) -> Any:
        return NamedSerializer([match.host, match.guest], many=True).data

    @extend_schema_field(s.ListField(child=s.IntegerField(), allow_null=True))
    def get_score(self, match: Match) -> list[int] | None:
        return latest.score_of(match)


class LatestTitleSerializer(s.Serializer):
    id = s.CharField(help_text="The championship's")
    name = s.CharField()
    edition = s.IntegerField()
    champion = NamedSerializer(source="champion.player")
    ended_at = s.DateTimeField()


class ClubNewsSerializer(s.Serializer):
    new_members = NamedSerializer(many=True, help_text="The latest of the last 30 days")
    titles = LatestTitleSerializer(many=True)
    warm_words = s.IntegerField(help_text="How many were said in the last seven days")


class Results(APIView):
    @lists(ClubResultSerializer, "results_list")
    def get(self, request: Request) -> Response:
        """The club's finished matches between listed members, latest first."""
        return page_of(request, latest.results(player_of(request)), each(ClubResultSerializer))


class News(APIView):
    @extend_schema(responses=ClubNewsSerializer)
    def get(self, request: Request) -> Response:
        """The club's new members, latest titles and count of warm words."""
        viewer = player_of(request)
        news = {
            "new_members": latest.new_members(viewer),
            "titles": latest.titles(viewer),
            "warm_words": words_this_week(),
        }
        return Response(ClubNewsSerializer(news).data)
