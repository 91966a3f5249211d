"""What the API gives of a match's past: its log, each hand's story and showdown, its record."""

from typing import Any

from rest_framework import serializers as s

from games.api import shapes
from games.log.history import Event
from games.models import ExtensionReason
from games.rules.entries import Action
from games.rules.hand import Hand, spreads
from games.rules.score import Line
from games.terms import OnTimeout, Pace


class EventSerializer(shapes.Sparse):
    number = s.IntegerField()
    hand_number = s.IntegerField()
    at = shapes.moment()
    action = s.ChoiceField([action.value for action in Action])
    seat = shapes.seat(required=False)
    dealer = shapes.seat(required=False)
    hand = shapes.CardsField(required=False, help_text="The ten cards dealt to the caller")
    upcard = shapes.CardField(required=False, help_text="Turned up by a deal, or left lying")
    card = shapes.CardField(required=False)
    melds = shapes.MeldsField(required=False)
    by = s.ChoiceField(["clock"], required=False)
    reason = s.ChoiceField(ExtensionReason.values, required=False)
    deadline = shapes.moment(required=False)

    def to_representation(self, instance: Event) -> dict[str, Any]:
        facts = vars(instance) | {"hand_number": instance.hand, "hand": None}
        facts |= {"by": "clock" if instance.by_clock else None, "reason": instance.reason or None}
        if instance.action is Action.DEAL:
            facts |= {"dealer": instance.seat, "hand": instance.dealt, "upcard": instance.card}
            facts |= {"seat": None, "card": None}
        else:
            facts["upcard"] = instance.let_go
            facts["card"] = None if instance.action is Action.PASS else instance.card
        return super().to_representation(facts)


class ThrownSerializer(s.Serializer):
    card = shapes.CardField()
    seat = shapes.seat(allow_null=True, help_text="Null for the card that the deal turned up")


class StorySerializer(s.Serializer):
    number = s.IntegerField()
    plays = EventSerializer(many=True)
    pile = ThrownSerializer(many=True, help_text="Top last")
    let_go = shapes.pile(help_text="The upcards that the opponent chose to leave")


class ShowdownSerializer(shapes.HandSerializer):
    knocker = shapes.seat(allow_null=True)
    knock_card = shapes.CardField(allow_null=True)
    cards = shapes.SpreadSerializer(many=True, help_text="By seat")

    def to_representation(self, instance: tuple[Line, Hand]) -> dict[str, Any]:
        line, hand = instance
        shown = {"knocker": hand.turn if hand.showdown else None, "cards": spreads(hand)}
        facts = line._asdict() | shown | {"number": hand.number, "knock_card": hand.knock_card}
        return dict(super().to_representation(facts))


class RecordSerializer(s.Serializer):
    format = s.IntegerField()
    id = s.CharField()
    players = shapes.SeatedSerializer(many=True)
    pace = s.ChoiceField(Pace.values)
    on_timeout = s.ChoiceField(OnTimeout.values)
    rules = shapes.RulesField()
    fair_deal = s.DictField()
    entries = s.ListField(child=s.DictField())
