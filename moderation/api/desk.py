from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.rights import check_admin
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from moderation.api import desk_shapes as shapes
from moderation.api.shapes import SanctionSerializer
from moderation.appointments import set_moderator
from moderation.cases import queue
from moderation.cases.appeals import decide_appeal
from moderation.cases.decisions import decide_complaint
from moderation.cases.evidence import ROLES
from moderation.judges import check_judge, officers
from moderation.sanctions import sanction_player


class DeskView(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        check_judge(player_of(request))  # before the body is read, so that 403 comes before 400


class OpenComplaints(DeskView):
    @lists(shapes.CaseSerializer, "moderation_complaints_list")
    def get(self, request: Request) -> Response:
        """The open complaints that the caller may judge, soonest due first."""
        return page_of(
            request, queue.open_complaints(player_of(request)), each(shapes.CaseSerializer)
        )


class DecidedComplaints(DeskView):
    @lists(shapes.CaseSummarySerializer, "moderation_decided_list")
    def get(self, request: Request) -> Response:
        """Decided complaints, latest first, but for those that the caller is a party to."""
        decided = queue.decided_complaints(player_of(request))
        return page_of(request, decided, each(shapes.CaseSummarySerializer))


class OneComplaint(DeskView):
    @extend_schema(responses=shapes.CaseFileSerializer)
    def get(self, request: Request, complaint_id: str) -> Response:
        """A complaint, open or decided, with both players' others. 404 for a party to it."""
        judge = player_of(request)
        complaint = queue.find_complaint(complaint_id, judge)
        others = {
            role: queue.other_complaints(complaint, getattr(complaint, role), judge)
            for role in ROLES
        }
        vars(complaint)["other_cases"] = others
        return Response(shapes.CaseFileSerializer(complaint).data)


class Decision(DeskView):
    @extend_schema(request=shapes.DecisionSerializer, responses=shapes.CaseSummarySerializer)
    def post(self, request: Request, complaint_id: str) -> Response:
        """Decide a complaint. 409 if it has been decided. Only an admin may ban."""
        judge = player_of(request)
        complaint = queue.find_complaint(complaint_id, judge)
        body = read_body(shapes.DecisionSerializer, request)
        complaint = decide_complaint(complaint_id=complaint.pk, judge=judge, **body)
        return Response(shapes.CaseSummarySerializer(complaint).data)


class OpenAppeals(DeskView):
    @lists(shapes.AppealCaseSerializer, "moderation_appeals_list")
    def get(self, request: Request) -> Response:
        """The open appeals that the caller may judge, oldest first."""
        appeals = queue.open_appeals(player_of(request))
        return page_of(request, appeals, each(shapes.AppealCaseSerializer))


class AppealDecision(DeskView):
    @extend_schema(request=shapes.AppealDecisionSerializer, responses=shapes.AppealCaseSerializer)
    def post(self, request: Request, appeal_id: str) -> Response:
        """Decide an appeal. Granting it lifts the sanction and restores the points."""
        judge = player_of(request)
        appeal = queue.find_appeal(appeal_id, judge)
        body = read_body(shapes.AppealDecisionSerializer, request)
        appeal = decide_appeal(appeal_id=appeal.pk, judge=judge, **body)
        return Response(shapes.AppealCaseSerializer(appeal).data)


class Imposing(DeskView):
    @extend_schema(request=shapes.ImposingSerializer, responses={201: SanctionSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Sanction a member with no complaint. Only an admin may ban, or sanction a moderator."""
        player, body = find_player(name), read_body(shapes.ImposingSerializer, request)
        sanction = sanction_player(player=player, judge=player_of(request), **body)
        return Response(SanctionSerializer(sanction).data, status=201)


class Log(DeskView):
    @lists(shapes.ActSerializer, "moderation_log_list")
    def get(self, request: Request) -> Response:
        """For admins: what moderators and admins have done, latest first."""
        return page_of(request, queue.acts_for(player_of(request)), each(shapes.ActSerializer))


class Moderators(DeskView):
    @lists(shapes.OfficerSerializer, "moderation_moderators_list")
    def get(self, request: Request) -> Response:
        """For admins: the moderators and the admins."""
        check_admin(player_of(request))
        return page_of(request, officers(), each(shapes.OfficerSerializer))


class OneModerator(DeskView):
    @extend_schema(request=None, responses=shapes.OfficerSerializer)
    def put(self, request: Request, name: str) -> Response:
        """For admins: appoint a moderator."""
        player = set_moderator(admin=player_of(request), name=name, appointed=True)
        return Response(shapes.OfficerSerializer(player).data)

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """For admins: remove a moderator."""
        set_moderator(admin=player_of(request), name=name, appointed=False)
        return Response(status=204)
