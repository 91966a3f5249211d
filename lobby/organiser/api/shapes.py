from typing import Any

from django.conf import settings
from django.urls import reverse
from rest_framework import serializers

from ginclub.accounts.models import Player, Ticket
from ginclub.api.parsing import Choice
from ginclub.state import identity
from lobby.organiser.newcomers.checking import Status
from lobby.organiser.roster import Flag, flags_of


class ChecklistSerializer(serializers.Serializer):
    mail_works = serializers.BooleanField()
    has_moderator = serializers.BooleanField()
    has_members = serializers.BooleanField()


class ClubWeekSerializer(serializers.Serializer):
    start = serializers.DateField(help_text="A Monday, in UTC")
    active_members = serializers.IntegerField(help_text="Those with a match under way")
    matches_finished = serializers.IntegerField(help_text="Between people")
    warm_words = serializers.IntegerField()


class OverviewSerializer(serializers.Serializer):
    checklist = ChecklistSerializer()
    unwelcomed = serializers.IntegerField(help_text="Newcomers with an address and no welcome")
    weeks = ClubWeekSerializer(many=True)


class RosterQuerySerializer(serializers.Serializer):
    flag = Choice(Flag.values, required=False, allow_blank=True)
    q = serializers.CharField(
        source="search", required=False, allow_blank=True, help_text="Part of a name or address"
    )


class RosterEntrySerializer(serializers.Serializer):
    name = serializers.CharField()
    email = serializers.CharField(help_text="Empty for a member who has no mail")
    joined_at = serializers.DateTimeField()
    is_program = serializers.BooleanField()
    last_visit = serializers.DateField(allow_null=True)
    flags = serializers.SerializerMethodField(help_text=", ".join(Flag.values))

    def get_flags(self, member: Player) -> list[str]:
        return [flag.value for flag in flags_of(member)]


class NewcomersSerializer(serializers.Serializer):
    """One of `text` and `file`."""

    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.CharField(required=False, help_text="A spreadsheet, in Base64")
    name_columns = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=10,
        help_text="Headings or letters of the columns that make the name, in order",
    )
    email_column = serializers.CharField(
        required=False, allow_blank=True, help_text="Its heading or letter. Empty for none"
    )
    sheet = serializers.CharField(required=False, allow_blank=True)
    encoding = serializers.CharField(required=False, allow_blank=True, help_text="Of a text file")
    dry_run = serializers.BooleanField(default=False)
    language = Choice(
        [code for code, _name in settings.LANGUAGES],
        required=False,
        help_text="Of the newcomers' mail. By default the club's",
    )


class ListRowSerializer(serializers.Serializer):
    row = serializers.IntegerField(source="number", help_text="As a spreadsheet numbers it")
    name = serializers.CharField()
    email = serializers.CharField(allow_null=True)
    status = serializers.ChoiceField(Status.values)
    error = serializers.CharField(required=False, help_text="Why it is refused or skipped")
    note = serializers.CharField(required=False, help_text="How the member that exists differs")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        written: dict[str, Any] = super().to_representation(instance)
        written["email"] = written["email"] or None
        return {key: value for key, value in written.items() if value or key in ("name", "email")}


class ListRowsSerializer(serializers.Serializer):
    rows = ListRowSerializer(many=True)
    name_columns = serializers.ListField(child=serializers.CharField(), help_text="Their letters")
    email_column = serializers.CharField(help_text="Its letter, or empty")
    sheet = serializers.CharField(help_text="The one that was read. Empty for text")
    sheets = serializers.ListField(child=serializers.CharField(), help_text="All that are visible")


class RenamingSerializer(serializers.Serializer):
    name = serializers.CharField()


class WelcomesSerializer(serializers.Serializer):
    sent = serializers.IntegerField()


class HelpingSerializer(serializers.Serializer):
    form = Choice([Ticket.Form.LINK.value, Ticket.Form.SLIP.value], default=Ticket.Form.LINK.value)


class AddressOfferSerializer(serializers.Serializer):
    email = serializers.CharField()


class TicketSerializer(serializers.Serializer):
    """Needs the `request` in its context."""

    name = serializers.CharField(source="player.name")
    url = serializers.SerializerMethodField(help_text="Signs the member in once")
    code = serializers.SerializerMethodField(help_text="On a slip")
    code_url = serializers.SerializerMethodField(help_text="Where the name and code are entered")
    ends_at = serializers.DateTimeField()

    def get_url(self, ticket: Ticket) -> str:
        return self._absolute(ticket.get_absolute_url())

    def get_code(self, ticket: Ticket) -> str | None:
        return f"{ticket.code[:4]}-{ticket.code[4:]}" if ticket.code else None

    def get_code_url(self, ticket: Ticket) -> str:
        return self._absolute(reverse("slip"))

    def _absolute(self, path: str) -> str:
        """A trial has many addresses, and the admin's own is the likeliest to work for others."""
        if settings.GINCLUB_URL:
            return identity.address() + path
        return str(self.context["request"].build_absolute_uri(path))


class TicketsSerializer(serializers.Serializer):
    slips = TicketSerializer(many=True)


class HelpGivenSerializer(serializers.Serializer):
    admin = serializers.CharField(source="made_by.name", allow_null=True)
    form = serializers.ChoiceField(Ticket.Form.values)
    email = serializers.CharField(source="address", help_text="The address that was put in, if any")
    made_at = serializers.DateTimeField()
    used_at = serializers.DateTimeField(allow_null=True)


class AnnouncingSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True)
    notify = serializers.BooleanField(default=False, help_text="Also send it as a notice")


class AnnouncementSerializer(serializers.Serializer):
    text = serializers.CharField()
    made_at = serializers.DateTimeField()


class LobbyNotesSerializer(serializers.Serializer):
    announcement = AnnouncementSerializer(allow_null=True)
    admin_help = HelpGivenSerializer(many=True, help_text="To the caller, in the last 14 days")
