from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.coach.api import shapes
from games.coach.practice import Puzzle, daily_set, find_puzzle, read_try, try_again
from games.coach.progress import progress_of
from games.coach.reviews import review_of
from games.log.lookup import find_match
from ginclub.accounts.caller import player_of
from ginclub.api.parsing import read_body
from ginclub.web.query import asked_number

HAND = OpenApiParameter("hand", {"type": "integer", "minimum": 1, "default": 1})


class Review(APIView):
    @extend_schema(
        parameters=[HAND],
        responses={200: shapes.ReviewSerializer, 202: shapes.PendingReviewSerializer},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """The caller's plays in a hand. 409 while it is open, and 202 until the review is ready."""
        player = player_of(request)
        report = review_of(find_match(match_id, player), player, asked_number(request, "hand", 1))
        if report.review.is_ready:
            return Response(shapes.ReviewSerializer(report).data)
        pending = shapes.PendingReviewSerializer(report.review)
        return Response(pending.data, 202, headers={"Retry-After": "1"})


class Mistake(APIView):
    @extend_schema(responses=shapes.PuzzleSerializer)
    def get(self, request: Request, match_id: str, number: int) -> Response:
        """What the caller saw just before one of their mistakes, without the answer."""
        return Response(shapes.PuzzleSerializer(_puzzle(request, match_id, number)).data)

    @extend_schema(request=shapes.TrySerializer, responses=shapes.TriedSerializer)
    def post(self, request: Request, match_id: str, number: int) -> Response:
        """Tries another play there."""
        puzzle = _puzzle(request, match_id, number)
        body = read_body(shapes.TrySerializer, request)
        move = read_try(puzzle, body["action"], body.get("card"))
        return Response(shapes.TriedSerializer(try_again(puzzle=puzzle, move=move)).data)


class DailySet(APIView):
    @extend_schema(responses=shapes.DailySetSerializer)
    def get(self, request: Request) -> Response:
        """The caller's worst recent mistakes, to try again today."""
        return Response(shapes.DailySetSerializer({"mistakes": daily_set(player_of(request))}).data)


class Accuracy(APIView):
    @extend_schema(responses=shapes.ProgressSerializer)
    def get(self, request: Request) -> Response:
        """The caller's accuracy in their latest matches, and their commonest kind of mistake."""
        return Response(shapes.ProgressSerializer(progress_of(player_of(request))).data)


def _puzzle(request: Request, match_id: str, number: int) -> Puzzle:
    player = player_of(request)
    return find_puzzle(find_match(match_id, player), player, number)
