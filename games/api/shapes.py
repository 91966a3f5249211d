"""What the API of matches takes and gives. Each shape makes both the answer and its document."""

from datetime import UTC
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s

from games.clock.absences import MOST_DAYS
from games.models import ClubPlayer, Status
from games.rules.cards import NAMES, names_in
from games.rules.position import Ending
from games.rules.refusal import Refusal
from games.rules.showdown import Result
from games.rules.variants import RANGES, Rules, Variant, read_rules, write_rules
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


def moment(**options: Any) -> s.DateTimeField:
    return s.DateTimeField(default_timezone=UTC, **options)


class CardField(s.CharField):
    def to_representation(self, value: Any) -> Any:
        return NAMES[value]


def pile(**options: Any) -> s.ListField:
    """Of cards in an order of their own."""
    return s.ListField(child=CardField(), **options)


class CardsField(s.ListField):
    """Of a mask."""

    child = s.CharField()

    def to_representation(self, data: Any) -> list[str]:
        return names_in(data)


class MeldsField(s.ListField):
    child = CardsField()


class Sparse(s.Serializer):
    # Leaves out the keys that have nothing to say. A docstring would reach the document.
    def to_representation(self, instance: Any) -> dict[str, Any]:
        return {k: v for k, v in super().to_representation(instance).items() if v is not None}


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

    def to_representation(self, value: Any) -> Any:
        return write_rules(value if isinstance(value, Rules) else read_rules(value))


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


class MatchFilterSerializer(s.Serializer):
    status = Choice(Status.values, required=False)
    turn = Choice(["mine"], required=False)


class HandNumberSerializer(s.Serializer):
    hand = s.IntegerField(min_value=1, max_value=999_999_999, required=False)


class PlaySerializer(Sparse):
    action = s.ChoiceField(PLAYS)
    card = CardField(required=False)


class SpreadSerializer(s.Serializer):
    laid_off = CardsField()
    loose = CardsField()
    melds = MeldsField()


class SeatedSerializer(s.Serializer):
    name = s.CharField(allow_null=True, help_text="Null once the player has left the club")
    is_program = s.BooleanField(help_text="A club player, or an account that is marked as one")
    club_player = s.ChoiceField(
        ClubPlayer.values, required=False, help_text="Only for a club player"
    )


class HandSerializer(s.Serializer):
    number = s.IntegerField(help_text="In the order of dealing")
    result = s.ChoiceField([result.value for result in Result])
    winner = seat(allow_null=True)
    points = s.IntegerField()
    deadwood = pair(allow_null=True)


class PlainRows(s.ListSerializer):
    # For rows that are JSON already. Field by field, each move would pay for every hand so far.
    def to_representation(self, data: Any) -> list[dict[str, Any]]:
        assert isinstance(self.child, s.Serializer)
        keys = list(self.child.fields)
        return [{key: row[key] for key in keys} for row in data]


class GameSerializer(s.Serializer):
    points = pair()
    totals = pair(allow_null=True)
    winner = seat(allow_null=True)


class HandInPlaySerializer(s.Serializer):
    turn = seat(allow_null=True)
    dealer = seat()
    hand = CardsField(source="held")
    melds = MeldsField()
    deadwood = s.IntegerField()
    drawn = CardField(allow_null=True, help_text="The caller's draw, while a discard is owed")
    upcard = CardField(allow_null=True)
    pile = pile(help_text="The discard pile, top last")
    known = CardsField(help_text="What the opponent took from the pile and still holds")
    stock = s.IntegerField()
    knock_limit = s.IntegerField()


class OpenHandSerializer(HandInPlaySerializer):
    number = s.IntegerField()


class MatchSerializer(HandInPlaySerializer):
    """The keys of a hand describe the one to be played next."""

    id = s.CharField(source="match.id")
    version = s.IntegerField(source="match.version")
    status = s.ChoiceField(Status.values, source="match.status")
    pace = s.ChoiceField(Pace.values, source="match.pace")
    on_timeout = s.ChoiceField(OnTimeout.values, source="match.on_timeout")
    rules = RulesField()
    rated = s.BooleanField(source="match.rated")
    limit = s.IntegerField(source="match.limit", help_text="Seconds for a turn")
    commitment = s.CharField()
    players = SeatedSerializer(many=True)
    deadline = moment(allow_null=True)
    now = moment()
    gifts = s.IntegerField(source="match.gifts", help_text="Gifts of time in this turn")
    hand_number = s.IntegerField(source="number")
    legal = PlaySerializer(many=True)
    open_hands = OpenHandSerializer(many=True, help_text="Oldest first")
    hands = PlainRows(child=HandSerializer(), help_text="In the order in which they ended")
    games = GameSerializer(many=True, source="sheet.games")
    winner = seat(source="match.winner", allow_null=True)
    ended_by = s.ChoiceField(
        [ending.value for ending in Ending], source="match.position.ended_by", allow_null=True
    )
    seat = seat()


class NotesSerializer(s.Serializer):
    text = s.CharField(allow_blank=True)


class WaitingSerializer(s.Serializer):
    always_wait = s.BooleanField()


class PartnerSerializer(WaitingSerializer):
    back_at = moment(allow_null=True, help_text="If the opponent is away, until when")
    present = s.BooleanField(
        allow_null=True,
        help_text="Whether they have the table open. A daily match says true or null",
    )


class HintSerializer(s.Serializer):
    play = PlaySerializer()
    reason = s.CharField()


class BookingSerializer(s.Serializer):
    days = s.IntegerField(min_value=1, max_value=MOST_DAYS)
    first_day = s.DateField(required=False, help_text="In the caller's zone; today by default")


class AbsenceSerializer(s.Serializer):
    start = moment()
    end = moment()


class AwaySerializer(s.Serializer):
    days_left = s.IntegerField()
    absences = AbsenceSerializer(many=True)
    not_covered = s.ListField(child=s.CharField(), help_text="Matches whose clock would run on")
