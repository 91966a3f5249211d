"""A player's own order for the cards of a hand."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.log.lookup import find_match
from games.play import notebook
from ginclub.accounts.caller import player_of
from ginclub.api.parsing import read_body


class OrderSerializer(serializers.Serializer):
    cards = shapes.cards(max_length=11)


class Order(APIView):
    @extend_schema(responses=OrderSerializer)
    def get(self, request: Request, match_id: str, number: int) -> Response:
        """The caller's own order for the cards of an open hand. Empty, the table sorts them."""
        player = player_of(request)
        orders = notebook.notebook_of(find_match(match_id, player), player).orders
        return Response(OrderSerializer({"cards": orders.get(str(number), [])}).data)

    @extend_schema(request=OrderSerializer, responses=OrderSerializer)
    def put(self, request: Request, match_id: str, number: int) -> Response:
        player, body = player_of(request), read_body(OrderSerializer, request)
        match = find_match(match_id, player)
        cards = notebook.save_order(match=match, player=player, hand=number, **body)
        return Response(OrderSerializer({"cards": cards}).data)
