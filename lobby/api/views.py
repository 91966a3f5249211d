from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.matches import write_match
from games.api.shapes import MatchSerializer
from games.log.lookup import find_match
from games.models import ClubPlayer
from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from lobby.afterword.authority import authorities
from lobby.api import shapes
from lobby.api.shapes import InvitationSerializer
from lobby.invitations import matchmaking, offers, rematches
from lobby.invitations.lists import invitations_from, invitations_to, open_tables
from lobby.invitations.lookup import find_invitation
from lobby.members import blocks, directory
from lobby.models import Invitation
from lobby.statistics.scorecards import scorecards_of


class Invitations(APIView):
    @lists(InvitationSerializer, "invitations_list")
    def get(self, request: Request) -> Response:
        """The open invitations to the caller and from the caller, oldest first."""
        player = player_of(request)
        both = invitations_to(player) | invitations_from(player)
        return page_of(request, both.order_by("created_at", "pk"), each(InvitationSerializer))

    @extend_schema(request=shapes.OfferSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request) -> Response:
        """Invite by link, by name or openly, or play a club player, who accepts at once."""
        body = read_body(shapes.OfferSerializer, request)
        name, level = body.pop("opponent"), body.pop("club_player")
        invitation = offers.invite(
            host=player_of(request),
            opponent=find_player(name) if name else None,
            public=body.pop("public"),
            club_player=ClubPlayer(level) if level else None,
            entropy=body.pop("entropy"),
            terms=shapes.read_terms(body),
        )
        return Response(InvitationSerializer(invitation).data, status=201)


class OneInvitation(APIView):
    @extend_schema(responses=InvitationSerializer)
    def get(self, request: Request, invitation_id: str) -> Response:
        """An invitation, with its terms."""
        invitation = find_invitation(invitation_id, player_of(request))
        return Response(InvitationSerializer(invitation).data)


class Accept(APIView):
    @extend_schema(
        request=shapes.EntropySerializer, responses={201: MatchSerializer, 200: MatchSerializer}
    )
    def post(self, request: Request, invitation_id: str) -> Response:
        """Sit down. 409 if the seat is taken; its own guest gets the same match again, with 200."""
        guest, body = player_of(request), read_body(shapes.EntropySerializer, request)
        match, new = offers.accept(invitation_id=invitation_id, guest=guest, **body)
        return Response(write_match(match, guest), status=201 if new else 200)


class Decline(APIView):
    @extend_schema(request=None, responses=InvitationSerializer)
    def post(self, request: Request, invitation_id: str) -> Response:
        """Turn down an invitation made in the caller's name."""
        declined = offers.decline(invitation_id=invitation_id, player=player_of(request))
        return Response(InvitationSerializer(declined).data)


class Withdraw(APIView):
    @extend_schema(request=None, responses=InvitationSerializer)
    def post(self, request: Request, invitation_id: str) -> Response:
        """Take back the caller's own invitation. 409 once it is accepted."""
        withdrawn = offers.withdraw(invitation_id=invitation_id, player=player_of(request))
        return Response(InvitationSerializer(withdrawn).data)


class Tables(APIView):
    @lists(shapes.TableSerializer, "tables_list")
    def get(self, request: Request) -> Response:
        """The open tables at which the caller may sit down, the longest waiting first."""
        return page_of(request, open_tables(player_of(request)), self._shaped)

    def _shaped(self, tables: list[Invitation]) -> Any:
        context = {
            "authorities": authorities(table.host for table in tables),
            "scorecards": scorecards_of({table.host_id for table in tables}),
        }
        return shapes.TableSerializer(tables, many=True, context=context).data


class FindPartner(APIView):
    @extend_schema(request=shapes.SeekingSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request) -> Response:
        """Take an open table with these terms, and then `match` is set, or open one."""
        body = read_body(shapes.SeekingSerializer, request)
        table = matchmaking.find_partner(
            player=player_of(request),
            terms=shapes.read_terms(body),
            flexible=body["flexible"],
            entropy=body["entropy"],
        )
        return Response(InvitationSerializer(table).data, status=201)


class Rematch(APIView):
    @extend_schema(responses=shapes.RematchSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The pair's running tally, and what has become of this match's rematch."""
        player = player_of(request)
        match = find_match(match_id, player)
        answer = {
            "tally": rematches.wins_between(match),
            "invitation": rematches.rematch_offer(match, player),
            "declined": rematches.was_declined(match, player),
        }
        return Response(shapes.RematchSerializer(answer).data)

    @extend_schema(request=shapes.EntropySerializer, responses={201: InvitationSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Offer a rematch on the same terms, or accept the opponent's offer. 409 until the end."""
        player, body = player_of(request), read_body(shapes.EntropySerializer, request)
        offer = rematches.ask_for_rematch(match_id=match_id, player=player, **body)
        return Response(InvitationSerializer(offer).data, status=201)


class Members(APIView):
    @lists(shapes.MemberSerializer, "players_list", shapes.SearchSerializer)
    def get(self, request: Request) -> Response:
        """The members who are on the list, by name. With `q`, recent partners come first."""
        found = directory.search(player_of(request), request.query_params.get("q", ""))
        return page_of(request, found, self._shaped)

    def _shaped(self, members: list[directory.Member]) -> Any:
        points = authorities(members)
        rows = [member._asdict() | {"authority": points[member.id]} for member in members]
        return shapes.MemberSerializer(rows, many=True).data


class Blocks(APIView):
    @lists(shapes.BlockSerializer, "blocks_list")
    def get(self, request: Request) -> Response:
        """The players whom the caller has blocked."""
        return page_of(request, blocks.blocked_by(player_of(request)), each(shapes.BlockSerializer))


class OneBlock(APIView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, name: str) -> Response:
        """Block a player. They are not told."""
        blocks.block(player=player_of(request), other=find_player(name))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Unblock a player."""
        blocks.unblock(player=player_of(request), other=find_player(name))
        return Response(status=204)
