"""Giving a list, mending it and confirming it. Until then the rows live only in the form."""

from collections import Counter
from collections.abc import Sequence

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.errors import Malformed
from ginclub.text.cleaning import check_storable, whole_number
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long, takes_up_to
from ginclub.web.pages import page_with_a_form
from ginclub.web.repeats import repeatable
from lobby.organiser.newcomers import columns, tables
from lobby.organiser.newcomers.adding import add_members
from lobby.organiser.newcomers.checking import Status, Verdict, check_rows
from lobby.organiser.newcomers.columns import Row
from lobby.organiser.pages.access import for_admins

MOST_EDITABLE = 90  # two fields each, within a form's limit of 200
STEP = 500  # members added by one request, after which the page shows its progress


class ListForm(ActionForm):
    file = forms.FileField(
        required=False,
        label=gettext_lazy("A spreadsheet"),
        help_text=gettext_lazy(
            "Excel’s .xlsx or CSV, with a column of names and one of addresses."
        ),
    )
    text = forms.CharField(
        required=False,
        strip=False,
        label=gettext_lazy("Or paste the list"),
        help_text=gettext_lazy(
            "A line for each member: the name, and the address if there is one."
        ),
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "none"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.files = request.FILES


@repeatable
@runs_long
@takes_up_to(mib=4)
@page_with_a_form
@for_admins
def give_list(request: HttpRequest, admin: Player) -> HttpResponse:
    rows: list[Row] = []

    def read(file: UploadedFile | None, text: str) -> None:
        if file and text.strip():
            raise Malformed("malformed", _("Give a file or paste a list, but not both."))
        rows.extend(columns.rows_in_file(file.read()) if file else columns.rows_in_text(text))

    form = ListForm(request)
    if form.carry_out(read):
        return _preview(request, check_rows(rows))
    return render(request, "organiser/add.html", {"form": form}, status=form.status)


@runs_long
@takes_up_to(mib=4)
@page_with_a_form
@for_admins
def confirm(request: HttpRequest, admin: Player) -> HttpResponse:
    if request.method != "POST":  # where one comes back after signing in again
        return render(request, "organiser/add.html", {"form": ListForm(request)})
    shown = _unpacked(request.POST.get("rows", ""))
    rows = _mended(shown, request.POST)
    verdicts, mended = check_rows(rows), {row.number for row in set(rows) - set(shown)}
    if "add" not in request.POST:
        return _preview(request, verdicts)
    if any(one.error and one.row in mended for one in verdicts):
        messages.error(request, _("Nobody is added yet: a row that you changed is still wrong."))
        return _preview(request, verdicts)
    return _add_some(request, admin, verdicts)


def _add_some(request: HttpRequest, admin: Player, verdicts: list[Verdict]) -> HttpResponse:
    new = [verdict for verdict in verdicts if verdict.status is Status.NEW]
    outcomes = add_members(admin=admin, verdicts=new[:STEP], language=_language(request))
    added = [one for one in outcomes if one.status is Status.NEW]
    done = len(added) + _so_far(request, "done")
    left_out = sum(one.status is Status.REFUSED for one in verdicts) + _so_far(request, "left_out")
    needs_slips = "slips" in request.POST or any(not verdict.email for verdict in added)
    if left := new[STEP:]:
        context = {
            "rows": _packed(left),
            "done": done,
            "total": done + len(left),
            "left_out": left_out,
            "needs_slips": needs_slips,
            "language": _language(request),
        }
        return render(request, "organiser/progress.html", context)
    message = ngettext("%d member is added.", "%d members are added.", done)
    messages.success(request, message % done)
    if left_out:
        message = ngettext(
            "%d unmended row is left out.", "%d unmended rows are left out.", left_out
        )
        messages.info(request, message % left_out)
    return redirect("organiser_slips" if needs_slips else "organiser_members")


def _so_far(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name, "")) or 0


def _language(request: HttpRequest) -> str:
    """Of the newcomers' mail. A club that was started with no settings speaks as its organiser."""
    if (chosen := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        return chosen
    if settings.GINCLUB_LANGUAGE_IS_SET:
        return settings.LANGUAGE_CODE
    return player_of(request).spoken_language


def _preview(request: HttpRequest, verdicts: list[Verdict]) -> HttpResponse:
    refused_first = sorted(verdicts, key=lambda verdict: verdict.status is not Status.REFUSED)
    open_to_change = [one.row for one in refused_first if one.status is not Status.EXISTS]
    context = {
        "rows": _packed(verdicts),
        "counts": dict(Counter(verdict.status.value for verdict in verdicts)),
        "refused": [verdict for verdict in verdicts if verdict.error],
        "sound": [verdict for verdict in verdicts if not verdict.error],
        "editable": set(open_to_change[:MOST_EDITABLE]),
        "language": _language(request),
        "languages": settings.LANGUAGES,
        "is_trial": settings.GINCLUB_LOCAL_MAIL,
    }
    return render(request, "organiser/preview.html", context)


def _packed(verdicts: Sequence[Verdict]) -> str:
    """A line for each row. No cell has a tab or a line end in it."""
    return "\n".join(f"{one.row}\t{one.name}\t{one.email or ''}" for one in verdicts)


def _unpacked(packed: str) -> list[Row]:
    check_storable(packed)
    lines = [line.split("\t") for line in packed.splitlines()]
    if len(lines) > tables.MOST_ROWS:
        raise tables.too_many_rows()
    if any(len(cells) != 3 or not whole_number(cells[0]) for cells in lines):
        raise Malformed("malformed", _("The club could not read this request."))
    return [Row(int(number), name, email) for number, name, email in lines]


def _mended(rows: list[Row], typed: QueryDict) -> list[Row]:
    """A row whose name has been wiped is left out."""
    mended = []
    for row in rows:
        name = tables.text_in(typed.get(f"name-{row.number}", row.name))
        email = tables.text_in(typed.get(f"email-{row.number}", row.email))
        check_storable(name + email)
        if name or (email and not row.name):
            mended.append(Row(row.number, name, email))
    return mended
