from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.log.lookup import find_match
from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.api.lists import each, lists, page_of
from lobby.ratings.changes import Unrated
from lobby.ratings.lookup import changes_in, club_table, history_of


class RatingSerializer(s.Serializer):
    value = s.IntegerField(source="skill.value")
    provisional = s.BooleanField(source="skill.provisional")
    matches = s.IntegerField(help_text="Rated ones")


class RatedPlayerSerializer(RatingSerializer):
    name = s.CharField(source="player.name")
    is_program = s.BooleanField(source="player.is_program")


class RatingPointSerializer(s.Serializer):
    value = s.IntegerField(source="skill.value", help_text="After the match")
    provisional = s.BooleanField(source="skill.provisional")
    gain = s.IntegerField(help_text="Negative for a loss")


class OwnRatingChangeSerializer(RatingPointSerializer):
    match = s.CharField(source="match_id")
    at = s.DateTimeField()


class MatchRatingSerializer(s.Serializer):
    rated = s.BooleanField()
    unrated_because = s.ChoiceField(Unrated.values, allow_null=True)
    changes = RatingPointSerializer(many=True, help_text="By seat, once it has been rated")


class Ratings(APIView):
    @lists(RatedPlayerSerializer, "ratings_list")
    def get(self, request: Request) -> Response:
        """The club's table: settled, active players, best first."""
        return page_of(request, club_table(), each(RatedPlayerSerializer))


class History(APIView):
    @lists(RatingPointSerializer, "rating_history")
    def get(self, request: Request, name: str) -> Response:
        """A player's rating after each rated match, latest first."""
        latest_first = history_of(find_player(name)).order_by("-at", "-pk")
        return page_of(request, latest_first, each(RatingPointSerializer))


class MatchRating(APIView):
    @extend_schema(responses=MatchRatingSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """What a match did to the two ratings, or why it stopped being rated."""
        match = find_match(match_id, player_of(request))
        answer = {
            "rated": match.rated,
            "unrated_because": match.unrated_because or None,
            "changes": changes_in(match),
        }
        return Response(MatchRatingSerializer(answer).data)
