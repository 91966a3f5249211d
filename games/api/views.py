from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.matches import write_event, write_match, write_matches, write_play, write_showdowns
from games.clock import absences, extensions
from games.log import history
from games.log.lookup import find_match
from games.log.records import export_record
from games.models import Match
from games.play import notebook
from games.play.hints import hint_for
from games.play.moves import play_move, read_move
from games.terms import Pace
from ginclub.accounts.caller import player_of
from ginclub.api.lists import lists, page_of
from ginclub.api.parsing import read_body
from ginclub.state import presence

WHOLE_LOG = 5000


class Matches(APIView):
    @lists(shapes.MatchSerializer, "matches_list")
    def get(self, request: Request) -> Response:
        """The caller's matches: their turn first, nearest deadline first."""
        player = player_of(request)
        matches = Match.objects.by_urgency(player).with_players()
        return page_of(request, matches, lambda page: write_matches(page, player))


class OneMatch(APIView):
    @extend_schema(responses=shapes.MatchSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The match, as the caller's seat sees it."""
        player = player_of(request)
        return Response(write_match(find_match(match_id, player), player))


class Moves(APIView):
    @lists(shapes.EventSerializer, "moves_list")
    def get(self, request: Request, match_id: str) -> Response:
        """The log, as the caller's seat sees it."""
        match = find_match(match_id, player_of(request))
        events = list(history.events(match, match.seat_of(player_of(request))))
        return page_of(request, events, lambda page: list(map(write_event, page)), WHOLE_LOG)

    @extend_schema(request=shapes.MoveSerializer, responses=shapes.MatchSerializer)
    def post(self, request: Request, match_id: str) -> Response:
        """Make a move. Sending the same one again answers 200 and changes nothing."""
        player, body = player_of(request), read_body(shapes.MoveSerializer, request)
        move = read_move(body)
        match = play_move(
            match_id=match_id,
            player=player,
            version=body.get("version"),
            action=move.action,
            card=move.card,
            melds=move.melds,
        )
        return Response(write_match(match, player))


class Hands(APIView):
    @lists(shapes.ShowdownSerializer, "hands_list")
    def get(self, request: Request, match_id: str) -> Response:
        """The hands that have ended, with both players' cards."""
        return page_of(request, write_showdowns(find_match(match_id, player_of(request))), list)


class Record(APIView):
    @extend_schema(responses=shapes.RecordSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The whole record, with the fair-deal proof. 409 until the match has ended."""
        return Response(export_record(find_match(match_id, player_of(request))))


class Gift(APIView):
    @extend_schema(request=None, responses=shapes.MatchSerializer)
    def post(self, request: Request, match_id: str) -> Response:
        """Give the opponent one more move limit."""
        player = player_of(request)
        return Response(write_match(extensions.give_time(match_id=match_id, player=player), player))


class Partner(APIView):
    @extend_schema(responses=shapes.PartnerSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """Whether the opponent is away or at the table, and whether the caller always waits."""
        player = player_of(request)
        match = find_match(match_id, player)
        partner = match.opponent_of(player) if match.is_running else None
        live = partner and match.pace == Pace.LIVE
        answer = {
            "always_wait": extensions.always_waits(match, player),
            "back_at": absences.back_at(partner),
            "present": presence.is_there(partner.pk, match.place) if partner and live else None,
        }
        return Response(answer)

    @extend_schema(request=shapes.WaitingSerializer, responses=shapes.PartnerSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        """Always wait for this partner, in every daily match, or stop doing so."""
        player, body = player_of(request), read_body(shapes.WaitingSerializer, request)
        extensions.set_patience(match=find_match(match_id, player), player=player, **body)
        return self.get(request, match_id)


class Notes(APIView):
    @extend_schema(responses=shapes.NotesSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The caller's private notes on this match."""
        player = player_of(request)
        return Response({"text": notebook.notebook_of(find_match(match_id, player), player).text})

    @extend_schema(request=shapes.NotesSerializer, responses=shapes.NotesSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        player, body = player_of(request), read_body(shapes.NotesSerializer, request)
        text = notebook.save_notes(match=find_match(match_id, player), player=player, **body)
        return Response({"text": text})


class Hint(APIView):
    @extend_schema(responses=shapes.HintSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """What the expert would play, and why. Only against a club player."""
        player = player_of(request)
        move, reason = hint_for(find_match(match_id, player), player)
        return Response({"play": write_play(move), "reason": reason})


class Away(APIView):
    @extend_schema(responses=shapes.AwaySerializer)
    def get(self, request: Request) -> Response:
        """The caller's absences, the days left, and the matches that one would not cover."""
        player = player_of(request)
        answer = {
            "days_left": absences.days_left(player),
            "absences": list(absences.coming_absences(player).values("start", "end")),
            "not_covered": [match.pk for match in absences.uncovered_matches(player)],
        }
        return Response(answer)

    @extend_schema(request=shapes.BookingSerializer, responses={201: shapes.AbsenceSerializer})
    def post(self, request: Request) -> Response:
        """Book an absence. The days are spent, and it cannot be called off."""
        body = read_body(shapes.BookingSerializer, request)
        absence = absences.book_absence(player=player_of(request), **body)
        return Response({"start": absence.start, "end": absence.end}, status=201)
