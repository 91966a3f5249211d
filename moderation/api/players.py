from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.log.lookup import find_match
from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import helped_since
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from moderation.api import shapes
from moderation.cases import filing
from moderation.cases.answer_times import answer_times
from moderation.cases.appeals import file_appeal
from moderation.models import Complaint
from moderation.sanctions import revocations_of, sanctions_of


def _file(request: Request, about: Match | Player) -> Response:
    body, since = read_body(shapes.FilingSerializer, request), helped_since(request)
    complaint = filing.file_complaint(about=about, reporter=player_of(request), since=since, **body)
    return Response(shapes.ComplaintSerializer(complaint).data, status=201)


class Filing(APIView):
    @extend_schema(request=shapes.FilingSerializer, responses={201: shapes.ComplaintSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Report the other player, during the match or within 30 days of its end."""
        return _file(request, find_match(match_id, player_of(request)))


class FilingWithNoMatch(APIView):
    @extend_schema(request=shapes.FilingSerializer, responses={201: shapes.ComplaintSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Report a member for their name, invitations or tables."""
        return _file(request, find_player(name))


class Notes(APIView):
    @extend_schema(request=shapes.NoteSerializer, responses={201: shapes.NoteSerializer})
    def post(self, request: Request, complaint_id: str) -> Response:
        """Add a note to the caller's own complaint. 409 once it has been answered."""
        complaint = filing.find_own(complaint_id, player_of(request), helped_since(request))
        note = filing.add_note(complaint=complaint, **read_body(shapes.NoteSerializer, request))
        return Response(shapes.NoteSerializer(note).data, status=201)


class Complaints(APIView):
    @lists(shapes.ComplaintSerializer, "complaints_list")
    def get(self, request: Request) -> Response:
        """The complaints that the caller filed, latest first."""
        own = Complaint.objects.filed_by(player_of(request), since=helped_since(request))
        own = own.select_related("accused").prefetch_related("notes")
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
