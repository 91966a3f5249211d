from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.matches import write_match
from games.api.shapes import MatchSerializer
from games.models import ClubPlayer
from ginclub.accounts.authentication import player_of
from ginclub.api.lists import lists, page_of
from ginclub.api.parsing import read_body
from lobby import invitations
from lobby.api import shapes
from lobby.api.shapes import write_invitation, write_invitations
from lobby.lists import invitations_from, invitations_to
from lobby.members import find_player
from lobby.models import Invitation


class Invitations(APIView):
    @lists(shapes.InvitationSerializer, "invitations_list")
    def get(self, request: Request) -> Response:
        """The open invitations to the caller and from the caller, oldest first."""
        player = player_of(request)
        both = invitations_to(player) | invitations_from(player)
        return page_of(request, both.order_by("created_at", "pk"), write_invitations)

    @extend_schema(request=shapes.OfferSerializer, responses={201: shapes.InvitationSerializer})
    def post(self, request: Request) -> Response:
        """Invite by link, by name or openly, or play a club player, who accepts at once."""
        body = read_body(shapes.OfferSerializer, request)
        name, level = body.pop("opponent"), body.pop("club_player")
        invitation = invitations.invite(
            host=player_of(request),
            opponent=find_player(name) if name else None,
            public=body.pop("public"),
            club_player=ClubPlayer(level) if level else None,
            entropy=body.pop("entropy"),
            terms=Invitation(**body),
        )
        return Response(write_invitation(invitation), status=201)


class OneInvitation(APIView):
    @extend_schema(responses=shapes.InvitationSerializer)
    def get(self, request: Request, invitation_id: str) -> Response:
        """An invitation, with its terms."""
        invitation = invitations.find_invitation(invitation_id, player_of(request))
        return Response(write_invitation(invitation))


class Accept(APIView):
    @extend_schema(
        request=shapes.EntropySerializer, responses={201: MatchSerializer, 200: MatchSerializer}
    )
    def post(self, request: Request, invitation_id: str) -> Response:
        """Sit down. 409 if the seat is taken; its own guest gets the same match again, with 200."""
        guest, body = player_of(request), read_body(shapes.EntropySerializer, request)
        match, new = invitations.accept(invitation_id=invitation_id, guest=guest, **body)
        return Response(write_match(match, guest), status=201 if new else 200)
