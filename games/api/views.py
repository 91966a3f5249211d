from functools import cache

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import log_shapes, shapes
from games.api.matches import write_match, write_matches
from games.clock import absences, extensions
from games.clock.deadlines import Timekeeper
from games.live import shares_presence
from games.log import history
from games.log.lookup import find_match
from games.log.records import export_record
from games.log.story import story_of
from games.models import Match
from games.play import notebook
from games.play.hints import hint_for
from games.play.moves import play_move, read_move
from games.terms import Pace
from ginclub.accounts.caller import player_of
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body, read_query
from ginclub.errors import NotFound
from ginclub.state import presence
from ginclub.web.handling import takes_moves

WHOLE_LOG = 5000


def _asked_hand(request: Request, match: Match) -> int | None:
    number: int | None = read_query(shapes.HandNumberSerializer, request).get("hand")
    if number and number > match.position.hands_dealt:
        raise NotFound(_("That hand has not been dealt."))
    return number


class Matches(APIView):
    @lists(shapes.MatchSerializer, "matches_list", shapes.MatchFilterSerializer)
    def get(self, request: Request) -> Response:
        """The caller's matches: their turn first, nearest deadline first."""
        player, wanted = player_of(request), read_query(shapes.MatchFilterSerializer, request)
        matches = Match.objects.by_urgency(player).with_players()
        if "turn" in wanted:
            matches = Match.objects.waiting_for(player).with_players()
        if "status" in wanted:
            matches = matches.filter(status=wanted["status"])
        return page_of(request, matches, lambda page: write_matches(page, player))


class OneMatch(APIView):
    @extend_schema(responses=shapes.MatchSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The match, as the caller's seat sees it."""
        player = player_of(request)
        return Response(write_match(find_match(match_id, player), player))


@takes_moves
class Moves(APIView):
    @lists(log_shapes.EventSerializer, "moves_list", shapes.HandNumberSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The log, or one hand's part of it, as the caller's seat sees it."""
        match = find_match(match_id, player_of(request))
        seat = match.seat_of(player_of(request))
        events = list(history.events(match, seat, _asked_hand(request, match)))
        return page_of(request, events, each(log_shapes.EventSerializer), WHOLE_LOG)

    @extend_schema(request=shapes.MoveSerializer, responses=shapes.MatchSerializer)
    def post(self, request: Request, match_id: str) -> Response:
        """Make a move. Sending the same one again answers 200 and changes nothing."""
        player, body = player_of(request), read_body(shapes.MoveSerializer, request)
        move, timekeeper = read_move(body), cache(Timekeeper)
        match = play_move(
            match_id=match_id,
            player=player,
            version=body.get("version"),
            action=move.action,
            card=move.card,
            melds=move.melds,
            timekeeper=timekeeper,
        )
        return Response(write_match(match, player, timekeeper()))


class HandStory(APIView):
    @extend_schema(parameters=[shapes.HandNumberSerializer], responses=log_shapes.StorySerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """A hand's plays, who threw each card of its pile, and what the opponent let go.

        By default, of the hand to be played next.
        """
        match = find_match(match_id, player_of(request))
        seat = match.seat_of(player_of(request))
        number = _asked_hand(request, match) or match.view(seat).number
        story = story_of(list(history.events(match, seat, number)), seat)
        return Response(log_shapes.StorySerializer(story).data)


class Hands(APIView):
    @lists(log_shapes.ShowdownSerializer, "hands_list")
    def get(self, request: Request, match_id: str) -> Response:
        """The hands that have ended, with both players' cards."""
        match = find_match(match_id, player_of(request))
        ended = zip(match.position.sheet.lines, history.finished_hands(match), strict=True)
        return page_of(request, list(ended), each(log_shapes.ShowdownSerializer))


class Record(APIView):
    @extend_schema(responses=log_shapes.RecordSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The whole record, with the fair-deal proof. 409 until the match has ended."""
        record = export_record(find_match(match_id, player_of(request)))
        return Response(log_shapes.RecordSerializer(record).data)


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
        there = partner and shares_presence(match) and presence.is_there(partner.pk, match.place)
        answer = {
            "always_wait": extensions.always_waits(match, player),
            "back_at": absences.back_at(partner) if match.covers_absence else None,
            "present": there if there or match.pace == Pace.LIVE else None,
        }
        return Response(shapes.PartnerSerializer(answer).data)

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
        return Response(
            shapes.NotesSerializer(notebook.notebook_of(find_match(match_id, player), player)).data
        )

    @extend_schema(request=shapes.NotesSerializer, responses=shapes.NotesSerializer)
    def put(self, request: Request, match_id: str) -> Response:
        player, body = player_of(request), read_body(shapes.NotesSerializer, request)
        text = notebook.save_notes(match=find_match(match_id, player), player=player, **body)
        return Response(shapes.NotesSerializer({"text": text}).data)


class Hint(APIView):
    @extend_schema(responses=shapes.HintSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """What the expert would play, and why. Only against a club player."""
        player = player_of(request)
        move, reason = hint_for(find_match(match_id, player), player)
        return Response(shapes.HintSerializer({"play": move, "reason": reason}).data)


class Away(APIView):
    @extend_schema(responses=shapes.AwaySerializer)
    def get(self, request: Request) -> Response:
        """The caller's absences, the days left, and the matches that one would not cover."""
        player = player_of(request)
        answer = {
            "days_left": absences.days_left(player),
            "absences": absences.coming_absences(player),
            "not_covered": [match.pk for match in absences.uncovered_matches(player)],
        }
        return Response(shapes.AwaySerializer(answer).data)

    @extend_schema(request=shapes.BookingSerializer, responses={201: shapes.AbsenceSerializer})
    def post(self, request: Request) -> Response:
        """Book an absence. The days are spent, and it cannot be called off."""
        body = read_body(shapes.BookingSerializer, request)
        absence = absences.book_absence(player=player_of(request), **body)
        return Response(shapes.AbsenceSerializer(absence).data, status=201)
