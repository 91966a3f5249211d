from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.coach.api.views import HAND
from games.coach.choices import seat_history
from games.coach.judging.assessments import Assessment, is_a_choice, judge
from games.coach.wording import word_reason
from games.log.records import write_player
from games.models import Match
from games.play.hints import opponent_of
from games.review.sharing import link_of, open_link, share_replay, take_back_replay
from games.review.steps import Step, ended_match, steps_of
from games.rules.entries import Action
from games.rules.score import running_scores
from ginclub.accounts.caller import player_of
from ginclub.errors import NotFound
from ginclub.state.rate_limits import Rate
from ginclub.web.query import asked_number

# The expert shares a process with the pages. An ordinary hand has under 80 steps, but two
# players who keep taking each other's discards can stretch one to over a thousand.
MOST_JUDGED = 120
REPLAYS = Rate(
    "replays", 600, 600, gettext_lazy("You can open %(most)d replay pages in ten minutes.")
)

_judge = lru_cache(maxsize=8 * MOST_JUDGED)(judge)


class StepSerializer(s.Serializer):
    number = s.IntegerField(help_text="Of the entry in the log")
    action = s.ChoiceField([action.value for action in Action if action is not Action.EXTEND])
    seat = shapes.seat(help_text="For a deal, the dealer")
    card = shapes.CardField(allow_null=True, help_text="Turned up, passed on, drawn or discarded")
    by_clock = s.BooleanField()
    cards = shapes.SpreadSerializer(
        many=True, source="spreads", help_text="By seat, after this step"
    )
    deadwood = shapes.pair()
    pile = shapes.pile(source="hand.pile", help_text="Top last")
    stock = s.SerializerMethodField()
    expert = s.SerializerMethodField(
        help_text=f"Where it would play otherwise, in a hand's first {MOST_JUDGED} plays"
    )

    def get_stock(self, step: Step) -> int:
        return len(step.hand.stock)

    @extend_schema_field(shapes.HintSerializer(allow_null=True))
    def get_expert(self, step: Step) -> Any:
        assessment = self.context.get("assessments", {}).get(step.number)
        if assessment is None or assessment.better is None:
            return None
        hint = {"play": assessment.better, "reason": word_reason(assessment)}
        return shapes.HintSerializer(hint).data


class ReplaySerializer(s.Serializer):
    hand = s.IntegerField()
    hand_count = s.IntegerField()
    players = shapes.SeatedSerializer(many=True)
    steps = StepSerializer(many=True)
    scores = s.ListField(
        child=s.ListField(child=shapes.pair()),
        help_text="For each game, the points at the start and after every hand that ended",
    )


class LinkSerializer(s.Serializer):
    match = s.CharField(source="match_id")
    token = s.CharField()
    url = s.CharField(help_text="Of the page")
    shared_by = s.CharField(source="shared_by.name")
    shared_by_is_program = s.BooleanField(source="shared_by.is_program")
    shared_at = shapes.moment()


def _replay(match: Match, hand: int, steps: list[Step], **context: object) -> Response:
    replay = {
        "hand": hand,
        "hand_count": match.position.hands_dealt,
        "players": [write_player(match, seat) for seat in (0, 1)],
        "steps": steps,
        "scores": running_scores(match.position.sheet),
    }
    return Response(ReplaySerializer(replay, context=context).data)


def _assessments(match: Match, hand: int, steps: list[Step]) -> dict[int, Assessment]:
    judged = {step.number for step in steps[: MOST_JUDGED + 1]}
    return {
        number: _judge(view, move, opponent_of(match, seat))
        for seat in (0, 1)
        for number, view, move, _drawn in seat_history(match, seat, hand).choices
        if number in judged and is_a_choice(view, move)
    }


class Replay(APIView):
    @extend_schema(parameters=[HAND], responses=ReplaySerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """One hand, step by step, with both players' cards. 409 until the match has ended."""
        player = player_of(request)
        match, hand = ended_match(match_id, player), asked_number(request, "hand", 1)
        steps = steps_of(match, hand)
        REPLAYS.spend(player.pk)
        return _replay(match, hand, steps, assessments=_assessments(match, hand, steps))


class SharedReplay(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(parameters=[HAND], responses=ReplaySerializer)
    def get(self, request: Request, token: str) -> Response:
        """A replay that one of its players has shared. `expert` is always null."""
        match = open_link(token, request.META.get("REMOTE_ADDR")).match
        hand = asked_number(request, "hand", 1)
        return _replay(match, hand, steps_of(match, hand))


class Link(APIView):
    @extend_schema(responses=LinkSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """The link by which either player has shared the replay. 404 if there is none."""
        if (link := link_of(ended_match(match_id, player_of(request)))) is None:
            raise NotFound(_("This replay is not shared, or its link has been taken back."))
        return Response(LinkSerializer(link).data)

    @extend_schema(request=None, responses=LinkSerializer)
    def post(self, request: Request, match_id: str) -> Response:
        """Shares the replay with whoever gets the link, or finds it shared."""
        link = share_replay(match_id=match_id, player=player_of(request))
        return Response(LinkSerializer(link).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, match_id: str) -> Response:
        """Takes the link back, whichever player made it."""
        take_back_replay(match_id=match_id, player=player_of(request))
        return Response(status=204)
