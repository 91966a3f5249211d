from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.log.lookup import find_match
from ginclub.accounts.caller import player_of
from ginclub.api.lists import lists, page_of
from ginclub.api.parsing import read_body
from moderation.answer_times import answer_times
from moderation.api import shapes
from moderation.appeals import file_appeal
from moderation.cases.filing import file_complaint
from moderation.models import Complaint
from moderation.sanctions import revocations_of, sanctions_of


def each(shape: type[Serializer]) -> Callable[[list[Any]], list[Any]]:
    return lambda rows: list(shape(rows, many=True).data)


class Filing(APIView):
    @extend_schema(request=shapes.FilingSerializer, responses={201: shapes.ComplaintSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Report the other player, during the match or within 30 days of its end."""
        player = player_of(request)
        match, body = find_match(match_id, player), read_body(shapes.FilingSerializer, request)
        complaint = file_complaint(match=match, reporter=player, **body)
        return Response(shapes.ComplaintSerializer(complaint).data, status=201)


class Complaints(APIView):
    @lists(shapes.ComplaintSerializer, "complaints_list")
    def get(self, request: Request) -> Response:
        """The complaints that the caller filed, latest first."""
        own = Complaint.objects.filed_by(player_of(request))
        return page_of(request, own, each(shapes.ComplaintSerializer))


class Sanctions(APIView):
    @lists(shapes.SanctionSerializer, "sanctions_list")
    def get(self, request: Request) -> Response:
        """The caller's sanctions, latest first, each with its appeal."""
        return page_of(request, sanctions_of(player_of(request)), each(shapes.SanctionSerializer))


class Revocations(APIView):
    @lists(shapes.RevocationSerializer, "revocations_list")
    def get(self, request: Request) -> Response:
        """The times that the caller's kudos lost its points with no sanction, latest first."""
        own = revocations_of(player_of(request))
        return page_of(request, own, each(shapes.RevocationSerializer))


class Appealing(APIView):
    @extend_schema(request=shapes.PleaSerializer, responses={201: shapes.AppealSerializer})
    def post(self, request: Request, sanction_id: str) -> Response:
        """Appeal a sanction: once, within 14 days. A banned player needs the browser's session."""
        body = read_body(shapes.PleaSerializer, request)
        appeal = file_appeal(sanction_id=sanction_id, player=player_of(request), **body)
        return Response(shapes.AppealSerializer(appeal).data, status=201)


class AnswerTimes(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(responses=shapes.AnswerTimesSerializer)
    def get(self, request: Request) -> Response:
        """How promptly complaints were answered. Open to anyone, and refreshed once a day."""
        return Response(shapes.AnswerTimesSerializer(answer_times()).data)
