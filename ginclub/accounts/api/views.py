"""The caller's tokens, export and deletion. `me/` itself is in `ginclub.me`."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.accounts.membership import tokens
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.membership.export import export_response
from ginclub.accounts.membership.tokens import NewTokenSerializer, TokenSerializer
from ginclub.accounts.signin.helped import check_not_helped
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from ginclub.web.handling import runs_long


class DeletionSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The caller's own name, to confirm")


class Tokens(APIView):
    @lists(TokenSerializer, "tokens_list")
    def get(self, request: Request) -> Response:
        """The caller's API tokens, the newest first."""
        owned = tokens.tokens_of(player_of(request))
        return page_of(request, owned, each(TokenSerializer))

    @extend_schema(request=None, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make another token."""
        check_not_helped(request)
        return Response(tokens.make_token(player=player_of(request)), status=201)


class Token(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token."""
        tokens.revoke_token(player=player_of(request), token_id=token_id)
        return Response(status=204)


@runs_long
class Export(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        """All that the club keeps about the caller. One download at a time."""
        check_not_helped(request)
        return export_response(player=player_of(request))


class Deletion(APIView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, resigning their matches."""
        check_not_helped(request)
        typed_name = read_body(DeletionSerializer, request)["name"]
        delete_account(player=player_of(request), typed_name=typed_name)
        return Response(status=204)
