"""What the lobby's API takes and gives."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers as s

from games.api.shapes import RulesField, pair
from games.models import ClubPlayer
from games.play.moves import limit_for
from games.rules.variants import read_rules
from games.terms import OnTimeout, Pace, Terms
from ginclub.api.parsing import Choice
from ginclub.state.identity import address
from ginclub.text.times import iso
from lobby.afterword.authority import authority_of
from lobby.invitations.lists import with_hosts
from lobby.invitations.offers import LONGEST_ENTROPY
from lobby.models import Invitation, State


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


class InvitationSerializer(s.Serializer):
    id = s.CharField()
    url = s.CharField()
    commitment = s.CharField()
    match = s.CharField(allow_null=True, help_text="The match's id, once accepted")
    status = s.ChoiceField(State.values)
    host = s.CharField()
    opponent = s.CharField(allow_null=True)
    public = s.BooleanField()
    pace = s.ChoiceField(Pace.values)
    on_timeout = s.ChoiceField(OnTimeout.values)
    rules = RulesField()
    limit = s.IntegerField(help_text="Seconds for a turn")
    expires_at = s.DateTimeField(help_text="A live one lasts longer while its host is on its page")


class TableSerializer(InvitationSerializer):
    authority = s.IntegerField(help_text="The host's")
    punctuality = s.FloatField(allow_null=True, help_text="The host's share of turns made in time")


class RematchSerializer(s.Serializer):
    tally = pair(help_text="The matches that each of the two has won against the other, by seat")
    invitation = InvitationSerializer(allow_null=True, help_text="If one is offered or accepted")


class BlockSerializer(s.Serializer):
    name = s.CharField()


def write_invitations(invitations: list[Invitation]) -> list[dict[str, Any]]:
    club = address()
    return [
        {
            "id": invitation.id,
            "url": club + invitation.get_absolute_url(),
            "commitment": invitation.commitment,
            "match": invitation.match_id,
            "status": invitation.state,
            "host": invitation.host.name,
            "opponent": invitation.opponent.name if invitation.opponent else None,
            "public": invitation.public,
            "pace": invitation.pace,
            "on_timeout": invitation.on_timeout,
            "rules": invitation.rules,
            "limit": limit_for(invitation.pace),
            "expires_at": iso(invitation.expires_at),
        }
        for invitation in invitations
    ]


def write_invitation(invitation: Invitation) -> dict[str, Any]:
    return write_invitations([invitation])[0]


def write_tables(tables: list[Invitation]) -> list[dict[str, Any]]:
    return [
        data | {"authority": authority_of(table.host), "punctuality": standing.punctuality}
        for data, (table, standing) in zip(
            write_invitations(tables), with_hosts(tables), strict=True
        )
    ]


def read_terms(body: dict[str, Any]) -> Terms:
    return Terms(
        Pace(body.get("pace", Pace.DAILY)),
        OnTimeout(body.get("on_timeout", OnTimeout.PASS)),
        read_rules(body.get("rules", {})),
    )
