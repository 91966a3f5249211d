from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.matches import write_play, write_spread
from games.play.hints import put_in_words
from games.review.steps import MOST_JUDGED, Step, ended_match, hand_count, steps_of
from games.review.views import asked_number
from games.rules.cards import NAMES
from games.rules.entries import Action
from games.rules.score import running_scores
from ginclub.accounts.caller import player_of


class StepSerializer(s.Serializer):
    number = s.IntegerField(help_text="Of the entry in the log")
    action = s.ChoiceField([action.value for action in Action if action is not Action.EXTEND])
    seat = shapes.seat(help_text="For a deal, the dealer")
    card = s.CharField(allow_null=True, help_text="Turned up, passed on, drawn or discarded")
    by_clock = s.BooleanField()
    cards = shapes.SpreadSerializer(many=True, help_text="By seat, after this step")
    deadwood = shapes.pair()
    pile = shapes.cards(help_text="Top last")
    stock = s.IntegerField()
    expert = shapes.HintSerializer(
        allow_null=True,
        help_text=f"Where it would play otherwise, in a hand's first {MOST_JUDGED} plays",
    )


class ReplaySerializer(s.Serializer):
    hand = s.IntegerField()
    hand_count = s.IntegerField()
    steps = StepSerializer(many=True)
    scores = s.ListField(
        child=s.ListField(child=shapes.pair()),
        help_text="For each game, the points at the start and after every hand",
    )


def write_step(step: Step) -> dict[str, Any]:
    advice = step.advice
    return {
        "number": step.number,
        "action": step.action.value,
        "seat": step.seat,
        "card": None if step.card is None else NAMES[step.card],
        "by_clock": step.by_clock,
        "cards": [write_spread(spread) for spread in step.spreads],
        "deadwood": [spread.deadwood for spread in step.spreads],
        "pile": [NAMES[card] for card in step.hand.pile],
        "stock": len(step.hand.stock),
        "expert": advice and {"play": write_play(advice.move), "reason": put_in_words(advice)},
    }


class Replay(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("hand", {"type": "integer", "minimum": 1, "default": 1})],
        responses=ReplaySerializer,
    )
    def get(self, request: Request, match_id: str) -> Response:
        """One hand, step by step, with both players' cards. 409 until the match has ended."""
        player = player_of(request)
        match, hand = ended_match(match_id, player), asked_number(request, "hand", 1)
        answer = {
            "hand": hand,
            "hand_count": hand_count(match),
            "steps": [write_step(step) for step in steps_of(match, hand, player)],
            "scores": running_scores(match.position.sheet),
        }
        return Response(answer)
