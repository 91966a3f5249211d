"""The members as an admin sees them: who may need a word."""

import io
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta

from django.core.cache import cache
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from knox.models import AuthToken

from games.models import Match
from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.notices.models import StoppedAddress
from lobby.members.directory import Member, has_no_match, in_order

QUIET_AFTER = timedelta(days=14)
ONE_DOWNLOAD = 30  # seconds, in which a second tap adds no line to the log
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
IS_IDLE = has_no_match(Match.objects.running().filter(club_player=""))


class Flag(models.TextChoices):
    NEVER_SIGNED_IN = "never_signed_in", gettext_lazy("Never signed in")
    QUIET = "quiet", gettext_lazy("Gone quiet")
    NO_MATCH = "no_match", gettext_lazy("Without a match")
    BOUNCING = "bouncing", gettext_lazy("Mail bounces")


def newcomers() -> QuerySet[Player]:
    """Members who have never been in, by a page or by a token."""
    has_token = Exists(AuthToken.objects.filter(user=OuterRef("pk")))
    return Player.objects.members().filter(~has_token, last_login=None)


def plain_newcomers() -> QuerySet[Player]:
    return newcomers().filter(is_admin=False, is_moderator=False)


def roster(flag: str = "", search: str = "") -> list[Member]:
    """In alphabetical order."""
    members = Player.objects.members()
    if search := search.strip():
        members = members.filter(names.holding(search) | Q(email__contains=search.lower()))
    return in_order(members.filter(_conditions()[flag]) if flag else members)


def with_flags(members: Iterable[Member | Player]) -> list[Player]:
    """Each has an attribute for each flag."""
    ids = [member.id for member in members]
    found = Player.objects.members().annotate(**_conditions()).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _conditions() -> dict[str, Q]:
    since = timezone.now().date() - QUIET_AFTER
    signed_in_before = Q(last_login__lt=datetime.combine(since, time(), UTC))
    return {
        Flag.NEVER_SIGNED_IN: Q(last_login=None),
        Flag.QUIET: signed_in_before & (Q(visited_on=None) | Q(visited_on__lt=since)),
        Flag.NO_MATCH: IS_IDLE,
        Flag.BOUNCING: Q(Exists(StoppedAddress.objects.filter(address=OuterRef("email")))),
    }


def flags_of(member: Player) -> list[Flag]:
    return [flag for flag in Flag if getattr(member, flag.value)]


def counts() -> dict[str, int]:
    """Of all members, under "all", and of those with each flag."""
    flagged = {flag: Count("pk", filter=condition) for flag, condition in _conditions().items()}
    return Player.objects.members().aggregate(all=Count("pk"), **flagged)


def download(*, admin: Player) -> HttpResponse:
    """The roster as a workbook, which can be brought in again."""
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import WriteOnlyCell

    check_admin(admin)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCDEFGH", (30, 34, *[18] * 6), strict=True):
        sheet.column_dimensions[column].width = width

    def as_text(text: str) -> object:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type, cell.number_format = "s", "@"  # never a formula, a number or a date
        return cell

    members = with_flags(roster())
    labels = [_("Name"), _("Mail address"), _("Joined"), _("Last visit"), *Flag.labels]
    sheet.append(list(map(str, labels)))
    for member in members:
        texts = [as_text(member.name), as_text(member.email) if member.email else None]
        marks = ["✓" if flag in flags_of(member) else None for flag in Flag]
        sheet.append([*texts, member.joined_at.date(), member.last_visit, *marks])
    book.save(file := io.BytesIO())
    if cache.add(f"list_downloaded:{admin.pk}", True, ONE_DOWNLOAD):
        admin_acted.send(None, admin=admin, kind="list_downloaded", count=len(members))
    headers = {"Content-Disposition": 'attachment; filename="members.xlsx"'}
    return HttpResponse(file.getvalue(), content_type=XLSX, headers=headers)
