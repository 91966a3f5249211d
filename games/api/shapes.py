"""What the API of matches takes and gives. The answers' shapes serve the OpenAPI document."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s

from games.clock.absences import MOST_DAYS
from games.models import ClubPlayer, ExtensionReason, Status
from games.rules.entries import Action
from games.rules.position import Ending
from games.rules.refusal import Refusal
from games.rules.showdown import Result
from games.rules.variants import RANGES, Variant, read_rules, write_rules
from games.terms import OnTimeout, Pace
from games.wording.refusals import against_the_rules
from ginclub.api.parsing import Choice

PLAYS = ["pass", "draw_stock", "draw_upcard", "discard", "knock"]


def cards(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


def melds(**options: Any) -> s.ListField:
    return s.ListField(child=cards(max_length=13), max_length=11, **options)


def seat(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=1, **options)


def pair(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), min_length=2, max_length=2, **options)


@extend_schema_field(
    {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "variant": {"type": "string", "enum": [variant.value for variant in Variant]},
            "double_spades": {"type": "boolean"},
            **{
                name: {"type": "integer", "minimum": low, "maximum": high}
                for name, (low, high) in RANGES.items()
            },
        },
    }
)
class RulesField(s.JSONField):
    """Checked by the rules package, and given back with every rule written out."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        try:
            return write_rules(read_rules(data))
        except Refusal as refusal:
            raise against_the_rules(refusal) from None


@extend_schema_serializer(
    examples=[
        OpenApiExample("A pass", {"version": 1, "action": "pass"}),
        OpenApiExample("A discard", {"version": 4, "action": "discard", "card": "Kd"}),
    ]
)
class MoveSerializer(s.Serializer):
    version = s.IntegerField(min_value=0, required=False, help_text="Only `resign` may omit it")
    action = Choice([*PLAYS, "resign"])
    card = s.CharField(required=False, allow_null=True, max_length=20)
    melds = melds(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "version" not in attrs and attrs["action"] != "resign":
            raise s.ValidationError({"version": self.fields["version"].error_messages["required"]})
        return attrs


class PlaySerializer(s.Serializer):
    action = s.ChoiceField(PLAYS)
    card = s.CharField(required=False)


class SeatedSerializer(s.Serializer):
    name = s.CharField(allow_null=True, help_text="Null once the player has left the club")
    club_player = s.ChoiceField(ClubPlayer.values, required=False, help_text="Marks a program")


class HandSerializer(s.Serializer):
    result = s.ChoiceField([result.value for result in Result])
    winner = seat(allow_null=True)
    points = s.IntegerField()
    deadwood = pair(allow_null=True)


class GameSerializer(s.Serializer):
    points = pair()
    totals = pair(allow_null=True)
    winner = seat(allow_null=True)


class MatchSerializer(s.Serializer):
    id = s.CharField()
    version = s.IntegerField()
    status = s.ChoiceField(Status.values)
    pace = s.ChoiceField(Pace.values)
    on_timeout = s.ChoiceField(OnTimeout.values)
    rules = RulesField()
    limit = s.IntegerField(help_text="Seconds for a turn")
    commitment = s.CharField()
    players = SeatedSerializer(many=True)
    turn = seat(allow_null=True)
    deadline = s.DateTimeField(allow_null=True)
    now = s.DateTimeField()
    gifts = s.IntegerField(help_text="Gifts of time in this turn")
    dealer = seat()
    hand = cards()
    deadwood = s.IntegerField()
    drawn = s.CharField(allow_null=True, help_text="The caller's draw, while a discard is owed")
    upcard = s.CharField(allow_null=True)
    pile = cards(help_text="The discard pile, top last")
    known = cards(help_text="What the opponent took from the pile and still holds")
    stock = s.IntegerField()
    knock_limit = s.IntegerField()
    legal = PlaySerializer(many=True)
    hands = HandSerializer(many=True)
    games = GameSerializer(many=True)
    winner = seat(allow_null=True)
    ended_by = s.ChoiceField([ending.value for ending in Ending], allow_null=True)
    melds = melds()
    seat = seat()


class EventSerializer(s.Serializer):
    number = s.IntegerField()
    at = s.DateTimeField()
    action = s.ChoiceField([action.value for action in Action])
    dealer = seat(required=False)
    hand = cards(required=False, help_text="The ten cards dealt to the caller")
    upcard = s.CharField(required=False)
    card = s.CharField(required=False)
    by = s.ChoiceField(["clock"], required=False)
    reason = s.ChoiceField(ExtensionReason.values, required=False)
    deadline = s.DateTimeField(required=False)
    melds = melds(required=False)
    seat = seat(required=False)


class SpreadSerializer(s.Serializer):
    laid_off = cards()
    loose = cards()
    melds = melds()


class ShowdownSerializer(HandSerializer):
    knocker = seat(allow_null=True)
    knock_card = s.CharField(allow_null=True)
    cards = SpreadSerializer(many=True, help_text="By seat")


class RecordSerializer(s.Serializer):
    format = s.IntegerField()
    id = s.CharField()
    players = SeatedSerializer(many=True)
    pace = s.ChoiceField(Pace.values)
    on_timeout = s.ChoiceField(OnTimeout.values)
    rules = RulesField()
    fair_deal = s.DictField()
    entries = s.ListField(child=s.DictField())


class NotesSerializer(s.Serializer):
    text = s.CharField(allow_blank=True)


class WaitingSerializer(s.Serializer):
    always_wait = s.BooleanField()


class PartnerSerializer(WaitingSerializer):
    back_at = s.DateTimeField(allow_null=True, help_text="If the opponent is away, until when")
    present = s.BooleanField(allow_null=True, help_text="In a live match, whether they are there")


class HintSerializer(s.Serializer):
    play = PlaySerializer()
    reason = s.CharField()


class BookingSerializer(s.Serializer):
    days = s.IntegerField(min_value=1, max_value=MOST_DAYS)
    first_day = s.DateField(required=False, help_text="In the caller's zone; today by default")


class AbsenceSerializer(s.Serializer):
    start = s.DateTimeField()
    end = s.DateTimeField()


class AwaySerializer(s.Serializer):
    days_left = s.IntegerField()
    absences = AbsenceSerializer(many=True)
    not_covered = s.ListField(child=s.CharField(), help_text="Matches whose clock would run on")
