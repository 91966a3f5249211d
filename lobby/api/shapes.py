"""What the lobby's API takes and gives."""

from datetime import UTC
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers as s

from games.api.shapes import RulesField, pair
from games.models import ClubPlayer
from games.rules.variants import read_rules
from games.terms import TURN_DAYS, OnTimeout, Pace, Terms
from ginclub.api.parsing import Choice
from ginclub.state.identity import address
from lobby.invitations.offers import LONGEST_ENTROPY
from lobby.models import Invitation, State
from lobby.statistics.models import Scorecard


class Text(s.CharField):
    """Takes no number for a text."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class EntropySerializer(s.Serializer):
    entropy = Text(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=LONGEST_ENTROPY,
        help_text="Any text. It goes into every shuffle of the match",
    )


class TermsSerializer(EntropySerializer):
    pace = Choice(Pace.values, required=False)
    on_timeout = Choice(OnTimeout.values, required=False)
    rules = RulesField(required=False)
    rated = s.BooleanField(default=False, help_text="Only between people, to 100 or more")
    turn_days = s.ChoiceField(
        TURN_DAYS,
        default=1,
        help_text="For a turn of a daily match",
        error_messages={"invalid_choice": gettext_lazy("A turn may take 1, 2, 3 or 7 days.")},
    )


@extend_schema_serializer(
    examples=[
        OpenApiExample("A club player", {"club_player": "regular"}, request_only=True),
        OpenApiExample("A link for one hand", {"rules": {"target": 1}}, request_only=True),
    ]
)
class OfferSerializer(TermsSerializer):
    opponent = Text(default=None, allow_null=True, max_length=200, help_text="A name")
    public = s.BooleanField(default=False, help_text="An open table, for anyone in the club")
    club_player = Choice(ClubPlayer.values, default=None, allow_null=True)


class SeekingSerializer(TermsSerializer):
    flexible = s.BooleanField(
        default=False, help_text="Also take a table with other `hands_at_once`, rated or not"
    )


class InvitationSerializer(s.Serializer):
    id = s.CharField()
    url = s.SerializerMethodField()
    commitment = s.CharField()
    match = s.CharField(source="match_id", allow_null=True, help_text="Its id, once accepted")
    status = s.ChoiceField(State.values, source="state")
    host = s.CharField()
    host_is_program = s.BooleanField(source="host.is_program")
    opponent = s.CharField(allow_null=True)
    opponent_is_program = s.BooleanField(source="opponent.is_program", default=False)
    public = s.BooleanField()
    pace = s.ChoiceField(Pace.values)
    on_timeout = s.ChoiceField(OnTimeout.values)
    rules = RulesField()
    rated = s.BooleanField()
    turn_days = s.IntegerField()
    limit = s.IntegerField(source="terms.limit", help_text="Seconds for a turn")
    expires_at = s.DateTimeField(
        default_timezone=UTC, help_text="A live one lasts longer while its host is on its page"
    )

    @cached_property
    def _club_address(self) -> str:
        return address()

    def get_url(self, invitation: Invitation) -> str:
        return self._club_address + invitation.get_absolute_url()


class TableSerializer(InvitationSerializer):
    """Its context holds the hosts' `authorities` and `scorecards`."""

    is_program = s.BooleanField(source="host.is_program", help_text="The host")
    authority = s.SerializerMethodField(help_text="The host's")
    punctuality = s.SerializerMethodField(help_text="The host's share of turns made in time")

    def get_authority(self, table: Invitation) -> int:
        return int(self.context["authorities"][table.host_id])

    def get_punctuality(self, table: Invitation) -> float | None:
        scorecard: Scorecard = self.context["scorecards"][table.host_id]
        return scorecard.punctuality


class RematchSerializer(s.Serializer):
    tally = pair(help_text="The matches that each of the two has won against the other, by seat")
    invitation = InvitationSerializer(allow_null=True, help_text="If one is offered or accepted")
    declined = s.BooleanField(help_text="Whether the caller's latest offer was")


class BlockSerializer(s.Serializer):
    name = s.CharField()
    is_program = s.BooleanField()


class SearchSerializer(s.Serializer):
    q = s.CharField(default="", allow_blank=True, help_text="A part of a name, in any case")


class MemberSerializer(s.Serializer):
    name = s.CharField()
    is_program = s.BooleanField()
    authority = s.IntegerField()


def read_terms(body: dict[str, Any]) -> Terms:
    return Terms(
        Pace(body.get("pace", Pace.DAILY)),
        OnTimeout(body.get("on_timeout", OnTimeout.PASS)),
        read_rules(body.get("rules", {})),
        body["rated"],
        body["turn_days"],
    )
