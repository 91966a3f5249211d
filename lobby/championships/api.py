from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.log_shapes import RecordSerializer
from games.log.records import export_record
from games.rules.variants import read_rules
from ginclub.accounts.caller import player_of
from ginclub.accounts.rights import check_admin
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from lobby.championships.actions.entering import enter, withdraw
from lobby.championships.actions.founding import call_off, change_championship, found_championship
from lobby.championships.actions.lookup import find_championship, find_ended_match
from lobby.championships.actions.stages import start_now
from lobby.championships.models import Championship
from lobby.championships.overview import with_champions
from lobby.championships.shapes import (
    ChampionshipChangeSerializer,
    ChampionshipSerializer,
    FoundingSerializer,
)

PAGE_SIZE = 20  # each comes with all its tables


def _answer(request: Request, championship: Championship, status: int = 200) -> Response:
    context = {"viewer": player_of(request)}
    return Response(ChampionshipSerializer(championship, context=context).data, status)


class Championships(APIView):
    @lists(ChampionshipSerializer, "championships_list")
    def get(self, request: Request) -> Response:
        """The club's championships, the latest founded first."""
        write = each(ChampionshipSerializer, viewer=player_of(request))
        return page_of(request, with_champions(), write, PAGE_SIZE)

    @extend_schema(request=FoundingSerializer, responses={201: ChampionshipSerializer})
    def post(self, request: Request) -> Response:
        """Found a championship. For admins."""
        check_admin(player_of(request))
        body = read_body(FoundingSerializer, request)
        if "rules" in body:
            body["rules"] = read_rules(body["rules"])
        return _answer(request, found_championship(admin=player_of(request), **body), 201)


class OneChampionship(APIView):
    @extend_schema(responses=ChampionshipSerializer)
    def get(self, request: Request, championship_id: str) -> Response:
        """A championship, with the standings and matches of every group."""
        return _answer(request, find_championship(championship_id))

    @extend_schema(request=ChampionshipChangeSerializer, responses=ChampionshipSerializer)
    def patch(self, request: Request, championship_id: str) -> Response:
        """Change any of the founding keys, until the start. For admins."""
        admin = player_of(request)
        check_admin(admin)
        body = read_body(ChampionshipChangeSerializer, request)
        if "rules" in body:
            body["rules"] = read_rules(find_championship(championship_id).rules | body["rules"])
        changed = change_championship(championship_id=championship_id, admin=admin, **body)
        return _answer(request, changed)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, championship_id: str) -> Response:
        """Call it off before its start, which also ends its repeating. For admins."""
        call_off(championship_id=championship_id, admin=player_of(request))
        return Response(status=204)


class Entry(APIView):
    @extend_schema(request=None, responses=ChampionshipSerializer)
    def post(self, request: Request, championship_id: str) -> Response:
        """Enter, before the start."""
        return _answer(request, enter(championship_id=championship_id, player=player_of(request)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, championship_id: str) -> Response:
        """Withdraw. After the start, this resigns the caller's matches that still count."""
        withdraw(championship_id=championship_id, player=player_of(request))
        return Response(status=204)


class Record(APIView):
    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The record of any championship's match, once it has ended."""
        return Response(RecordSerializer(export_record(find_ended_match(match_id))).data)


class Start(APIView):
    @extend_schema(request=None, responses=ChampionshipSerializer)
    def post(self, request: Request, championship_id: str) -> Response:
        """Start it now. With fewer than three entrants it is called off. For admins."""
        started = start_now(championship_id=championship_id, admin=player_of(request))
        return _answer(request, started)
