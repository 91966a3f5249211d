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
from lobby.talk import remarks
from lobby.talk.conversations import conversation_at


class RemarkSerializer(s.Serializer):
    match = s.CharField(source="match_id")
    speaker = s.CharField(source="speaker.name")
    speaker_is_program = s.BooleanField(source="speaker.is_program")
    text = s.CharField()
    at = s.DateTimeField(default_timezone=UTC)


class SayingSerializer(s.Serializer):
    text = s.CharField(help_text=f"1 to {remarks.LONGEST} characters")


class TalkSwitchSerializer(s.Serializer):
    on = s.BooleanField(help_text="The caller's own switch")


class TalkStateSerializer(TalkSwitchSerializer):
    partner_on = s.BooleanField()
    unread = s.IntegerField()
    hidden = s.IntegerField(help_text="How many of the partner's messages the caller keeps hidden")
    phrases = s.ListField(child=s.CharField(), help_text="What even a muted player may say")


class TalkHidingSerializer(s.Serializer):
    hidden = s.BooleanField()


class Remarks(APIView):
    @lists(RemarkSerializer, "talk_list")
    def get(self, request: Request, match_id: str) -> Response:
        """The table talk, oldest first."""
        player = player_of(request)
        theirs = remarks.remarks_for(player, with_hidden=shows_hidden(request))
        said = theirs.filter(match=find_match(match_id, player))
        return page_of(request, said, each(RemarkSerializer))

    @extend_schema(request=SayingSerializer, responses={201: RemarkSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Say something. 409 if the match has ended or either player has turned the talk off."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(SayingSerializer, request)
        remark = remarks.say(match=match, speaker=player, **body)
        return Response(RemarkSerializer(remark).data, status=201)


class State(APIView):
    @extend_schema(responses=TalkStateSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """Both players' switches, the count of unread messages, and the ready phrases."""
        conversation = conversation_at(find_match(match_id, player_of(request)), request)
        return Response(TalkStateSerializer(conversation).data)

    @extend_schema(request=TalkSwitchSerializer, responses=TalkStateSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        """Turn the talk at this table off, or on again."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(TalkSwitchSerializer, request)
        remarks.switch_talk(match=match, player=player, **body)
        return self.get(request, match_id)


class Hidden(APIView):
    @extend_schema(request=TalkHidingSerializer, responses=TalkHidingSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        """Hide what the partner has said so far, or show it again. They are not told."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(TalkHidingSerializer, request)
        remarks.set_hidden(match=match, player=player, **body)
        return Response(TalkHidingSerializer(body).data)


class Seen(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, match_id: str) -> Response:
        """The caller has read the talk so far. The other player is not told."""
        player = player_of(request)
        remarks.mark_seen(match=find_match(match_id, player), player=player)
        return Response(status=204)
