from datetime import UTC

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.log.lookup import find_match
from ginclub.accounts.caller import player_of
from ginclub.accounts.signin.helped import shows_hidden
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from lobby.afterword import kudos as afterword
from lobby.afterword.authority import words_this_week
from lobby.afterword.models import Kudos


class KudosSerializer(s.Serializer):
    """As the context's `reader` may see it."""

    match = s.CharField(source="match_id")
    giver = s.CharField()
    giver_is_program = s.BooleanField(source="giver.is_program")
    receiver = s.CharField(allow_null=True, help_text="Null once they have left the club")
    receiver_is_program = s.BooleanField(source="receiver.is_program", default=False)
    text = s.SerializerMethodField(help_text="Null while the caller keeps the words hidden")
    hidden = s.SerializerMethodField(help_text="By the caller. A giver is never told")
    carries_points = s.BooleanField(help_text="False past the third in 7 days to one partner")
    at = s.DateTimeField(default_timezone=UTC)

    def get_text(self, kudos: Kudos) -> str | None:
        return None if self.get_hidden(kudos) else kudos.text

    def get_hidden(self, kudos: Kudos) -> bool:
        is_hidden = kudos.hidden and not self.context.get("shows_hidden")
        return is_hidden and kudos.receiver_id == self.context["reader"].pk


class WarmWordsSerializer(s.Serializer):
    text = s.CharField(help_text=f"1 to {afterword.LONGEST} characters")


class HidingSerializer(s.Serializer):
    hidden = s.BooleanField()


class MoodSerializer(s.Serializer):
    this_week = s.IntegerField(help_text="How many warm words the club said in the last 7 days")
    waiting = s.ListField(child=s.CharField(), help_text="Matches with words not yet seen")
    phrases = s.ListField(child=s.CharField(), help_text="What even a muted player may say")


class MatchKudos(APIView):
    @lists(KudosSerializer, "kudos_list")
    def get(self, request: Request, match_id: str) -> Response:
        """The words that the two left."""
        player = player_of(request)
        left = afterword.kudos_for(player).filter(match=find_match(match_id, player))
        shape = each(KudosSerializer, reader=player, shows_hidden=shows_hidden(request))
        return page_of(request, left, shape)

    @extend_schema(request=WarmWordsSerializer, responses={201: KudosSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Leave the other player a few warm words: once, within 14 days of the finish."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(WarmWordsSerializer, request)
        kudos = afterword.give_kudos(match=match, giver=player, **body)
        return Response(KudosSerializer(kudos, context={"reader": player}).data, status=201)


class Hidden(APIView):
    @extend_schema(request=HidingSerializer, responses=HidingSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        """Hide the words that the caller received, or show them again. The points stay."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(HidingSerializer, request)
        afterword.set_hidden(match=match, player=player, **body)
        return Response(HidingSerializer(body).data)


class Seen(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, match_id: str) -> Response:
        """The caller has read the words, so they no longer wait."""
        player = player_of(request)
        afterword.mark_seen(match=find_match(match_id, player), player=player)
        return Response(status=204)


class Mood(APIView):
    @extend_schema(responses=MoodSerializer)
    def get(self, request: Request) -> Response:
        """The club's mood, the words that wait for the caller, and the ready phrases."""
        waiting = Kudos.objects.waiting_for(player_of(request))
        answer = {
            "this_week": words_this_week(),
            "waiting": list(waiting.values_list("match_id", flat=True)),
            "phrases": afterword.PHRASES.offered(),
        }
        return Response(MoodSerializer(answer).data)
