import base64

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Ticket
from ginclub.accounts.rights import check_admin
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body, read_query
from ginclub.errors import Malformed
from ginclub.web.handling import runs_long
from lobby.members.directory import alphabetical
from lobby.organiser import announcements, helping, overview, roster, welcomes
from lobby.organiser.api import shapes
from lobby.organiser.newcomers.adding import add_members
from lobby.organiser.newcomers.checking import check_rows
from lobby.organiser.newcomers.reading import Reading
from lobby.organiser.renaming import rename_member


class ForAdmins(APIView):
    def check_permissions(self, request: Request) -> None:
        """Before the body is read, which may be a large one."""
        super().check_permissions(request)
        check_admin(player_of(request))


class Overview(ForAdmins):
    @extend_schema(responses=shapes.OverviewSerializer)
    def get(self, request: Request) -> Response:
        """What a new club still needs, and the club's last twelve weeks."""
        found = {
            "checklist": overview.checklist(),
            "unwelcomed": welcomes.unwelcomed().count(),
            "weeks": overview.weeks(),
        }
        return Response(shapes.OverviewSerializer(found).data)


class Roster(ForAdmins):
    @lists(shapes.RosterEntrySerializer, "organiser_members_list", shapes.RosterQuerySerializer)
    def get(self, request: Request) -> Response:
        """Every member, by name, with what an admin should know of them."""
        query = read_query(shapes.RosterQuerySerializer, request)
        members = roster.roster(**query)
        write = each(shapes.RosterEntrySerializer)
        return page_of(
            request,
            members,
            lambda page: write(roster.with_flags(page)),
            key=lambda member: alphabetical(member.name),
        )


class OneMember(ForAdmins):
    @extend_schema(request=shapes.RenamingSerializer, responses=shapes.RosterEntrySerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Rename a member."""
        body = read_body(shapes.RenamingSerializer, request)
        member = rename_member(admin=player_of(request), member_name=name, **body)
        [entry] = roster.with_flags([member])
        return Response(shapes.RosterEntrySerializer(entry).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Remove a member who has never been in, such as one who was added by mistake."""
        helping.remove_newcomer(admin=player_of(request), name=name)
        return Response(status=204)


@runs_long
class Spreadsheet(ForAdmins):
    @extend_schema(request=None, responses={(200, roster.XLSX): OpenApiTypes.BINARY})
    def post(self, request: Request) -> HttpResponse:
        """The members as a workbook. The download is logged."""
        return roster.download(admin=player_of(request))


@runs_long
class Newcomers(ForAdmins):
    @extend_schema(request=shapes.NewcomersSerializer, responses=shapes.ListRowsSerializer)
    def post(self, request: Request) -> Response:
        """Add the new rows of a list or, with `dry_run`, only say what each would become."""
        body = read_body(shapes.NewcomersSerializer, request)
        if ("text" in body) == ("file" in body):
            raise Malformed("malformed", _("Give a file or paste a list, but not both."))
        dry_run, language = body.pop("dry_run"), body.pop("language", "")
        source = body.pop("text") if "text" in body else _decoded(body.pop("file"))
        reading = Reading(source, **body)
        if key := reading.question:
            message = _("The list leaves a doubt. Give “%(key)s”, choosing from: %(answers)s")
            answers = "; ".join(reading.answers)
            raise Malformed(f"needs_{key}", message % {"key": key, "answers": answers})
        rows = check_rows(reading.rows())
        if not dry_run:
            rows = list(add_members(admin=player_of(request), rows=rows, language=language))
        answer = vars(reading) | {"rows": rows, "sheet": reading.table.name}
        return Response(shapes.ListRowsSerializer(answer).data)


@runs_long
class Welcomes(ForAdmins):
    @extend_schema(request=None, responses=shapes.WelcomesSerializer)
    def post(self, request: Request) -> Response:
        """Mail a welcome to each newcomer who has an address, and no welcome that still works."""
        return Response({"sent": welcomes.send_welcomes(admin=player_of(request))})


def _decoded(file: str) -> bytes:
    try:
        return base64.b64decode("".join(file.split()), validate=True)
    except ValueError:
        raise Malformed("malformed", _("The file must be in Base64.")) from None


class Help(ForAdmins):
    @extend_schema(request=shapes.HelpingSerializer, responses={201: shapes.TicketSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Make a one-time link or slip for a member who is neither an admin nor a moderator."""
        form = read_body(shapes.HelpingSerializer, request)["form"]
        ticket = helping.help_in(admin=player_of(request), name=name, form=form)
        made = shapes.TicketSerializer(ticket, context={"request": request})
        return Response(made.data, status=201)


class Address(ForAdmins):
    @extend_schema(request=shapes.AddressOfferSerializer, responses={204: None})
    def post(self, request: Request, name: str) -> Response:
        """Mail a link by which the member signs in and confirms this address."""
        email = read_body(shapes.AddressOfferSerializer, request)["email"]
        helping.offer_address(admin=player_of(request), name=name, email=email)
        return Response(status=204)


class Slips(ForAdmins):
    @lists(shapes.TicketSerializer, "organiser_slips_list")
    def get(self, request: Request) -> Response:
        """The unused slips that the caller may print."""
        slips = helping.in_the_hands_of(player_of(request)).filter(form=Ticket.Form.SLIP)
        return page_of(request, slips, each(shapes.TicketSerializer, request=request))

    @extend_schema(request=None, responses={201: shapes.TicketsSerializer})
    def post(self, request: Request) -> Response:
        """Make slips for up to 100 members who have never signed in and have none."""
        slips = helping.make_missing_slips(admin=player_of(request))
        made = shapes.TicketsSerializer({"slips": slips}, context={"request": request})
        return Response(made.data, status=201)


class Announcing(ForAdmins):
    @extend_schema(
        request=shapes.AnnouncingSerializer, responses={201: shapes.AnnouncementSerializer}
    )
    def post(self, request: Request) -> Response:
        """Pin an announcement in the lobby, in place of the last."""
        body = read_body(shapes.AnnouncingSerializer, request)
        made = announcements.announce(admin=player_of(request), **body)
        return Response(shapes.AnnouncementSerializer(made).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Unpin the announcement, and withdraw its unsent notices."""
        announcements.unpin(admin=player_of(request))
        return Response(status=204)


class LobbyNotes(APIView):
    @extend_schema(responses=shapes.LobbyNotesSerializer)
    def get(self, request: Request) -> Response:
        """What the admins have pinned for all, and done for the caller."""
        notes = {
            "announcement": announcements.pinned(),
            "admin_help": helping.recent_help(player_of(request)),
        }
        return Response(shapes.LobbyNotesSerializer(notes).data)
