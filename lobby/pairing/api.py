from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.api.parsing import read_body
from ginclub.web.handling import runs_long
from lobby.organiser.api.views import ForAdmins
from lobby.pairing import organising
from lobby.pairing.models import MOST_MATCHES, Pause, Wish
from lobby.pairing.wishes import keep_playing, pause_of, wish_of


class WishSerializer(s.Serializer):
    matches = s.IntegerField(
        min_value=0, max_value=MOST_MATCHES, help_text="How many the club is to keep the caller in"
    )
    paused = s.SerializerMethodField(help_text="Why the club deals none at present")

    @extend_schema_field(s.ChoiceField(Pause.values, allow_null=True))
    def get_paused(self, wish: Wish) -> str | None:
        return pause_of(wish)


class PairingOverviewSerializer(s.Serializer):
    unasked = s.IntegerField(help_text="How many members with no match a question would reach")
    willing = s.ListField(child=s.CharField(), help_text="The names of those who have it on")
    waiting = s.ListField(child=s.CharField(), help_text="Of those, the ones with no match")


class AskedSerializer(s.Serializer):
    asked = s.IntegerField()


class TwoMembersSerializer(s.Serializer):
    first = s.CharField(max_length=200, help_text="A name")
    second = s.CharField(max_length=200, help_text="A name")


class SeatingSerializer(s.Serializer):
    match = s.CharField()


class OwnPairing(APIView):
    @extend_schema(responses=WishSerializer)
    def get(self, request: Request) -> Response:
        """How many matches the club keeps the caller in."""
        return Response(WishSerializer(wish_of(player_of(request))).data)

    @extend_schema(request=WishSerializer, responses=WishSerializer)
    def put(self, request: Request) -> Response:
        """Say how many, or 0 for none. It also resumes after `timeout` or `quiet`."""
        wish = keep_playing(player=player_of(request), **read_body(WishSerializer, request))
        return Response(WishSerializer(wish).data)


class Overview(ForAdmins):
    @extend_schema(responses=PairingOverviewSerializer)
    def get(self, request: Request) -> Response:
        """Who wants to be paired, and how many could be asked."""
        return Response(organising.overview()._asdict())


@runs_long
class Question(ForAdmins):
    @extend_schema(request=None, responses=AskedSerializer)
    def post(self, request: Request) -> Response:
        """Ask those with no match whether to pair them. Nobody is asked twice in a week."""
        return Response({"asked": organising.ask_the_idle(admin=player_of(request))})


class Seating(ForAdmins):
    @extend_schema(request=TwoMembersSerializer, responses={201: SeatingSerializer})
    def post(self, request: Request) -> Response:
        """Deal a match to two members who have pairing on."""
        names = read_body(TwoMembersSerializer, request)
        match = organising.seat_two(admin=player_of(request), **names)
        return Response({"match": match.pk}, status=201)
