"""Giving a list, mending it and confirming it. Every form redirects, so Back resends nothing."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Malformed
from ginclub.state.config import config
from ginclub.text.cleaning import check_storable
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_page
from lobby.organiser.newcomers.adding import add_members
from lobby.organiser.newcomers.checking import Row, Status, check_rows, garbling
from lobby.organiser.newcomers.drafts import Draft, find_draft
from lobby.organiser.newcomers.reading import Reading
from lobby.organiser.newcomers.tables import tidy_cell
from lobby.organiser.pages.access import for_admins
from lobby.organiser.welcomes import mail_is_set_up

ROWS_A_PAGE = 50  # three fields each, within a form's limit of 200
SAMPLE_ROWS = 4
STEP = 500  # members added by one request, after which the page shows its progress
NO_COLUMN = "-"
ORDER = [Status.REFUSED, Status.SKIPPED, Status.NEW, Status.EXISTS]
ENCODINGS = {
    "utf-8": gettext_lazy("Unicode"),
    "utf-16le": gettext_lazy("Unicode"),
    "windows-1251": gettext_lazy("Cyrillic"),
    "koi8-r": gettext_lazy("Cyrillic"),
    "cp866": gettext_lazy("Cyrillic"),
    "mac-cyrillic": gettext_lazy("Cyrillic"),
    "windows-1252": gettext_lazy("Western European"),
    "mac-roman": gettext_lazy("Western European"),
    "windows-1250": gettext_lazy("Central European"),
}


class ListForm(ActionForm):
    file = forms.FileField(
        required=False,
        label=gettext_lazy("A spreadsheet"),
        help_text=gettext_lazy("From Excel, LibreOffice, a form or your contacts, just as it is."),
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


@runs_long
@page_with_a_form
@for_admins
def give_list(request: HttpRequest, admin: Player) -> HttpResponse:
    form = ListForm(request)
    if form.carry_out(_begin, admin=admin):
        return _to_preview(form.result)
    return render(request, "organiser/add.html", {"form": form}, status=form.status)


def _begin(*, admin: Player, file: UploadedFile | None, text: str) -> Draft:
    if file and text.strip():
        raise Malformed("malformed", _("Give a file or paste a list, but not both."))
    # A club that was started with no settings speaks as its organiser.
    language = config.LANGUAGE_CODE if config.GINCLUB_LANGUAGE_IS_SET else admin.spoken_language
    draft = Draft(admin.pk, file.read() if file else text, language=language)
    draft.read()
    draft.save()
    return draft


def _to_preview(draft: Draft, **query: str) -> HttpResponse:
    return redirect(reverse("organiser_confirm", query={"list": draft.id, **query}))


@runs_long
@page_with_a_form
@for_admins
def confirm(request: HttpRequest, admin: Player) -> HttpResponse:
    draft = find_draft(admin, request.GET.get("list", ""))
    if draft is None:
        return render(request, "organiser/finished.html")
    if request.method == "POST":
        return (_add_some if draft.left else _carry_on)(request, admin, draft)
    if draft.left:
        context = {"done": draft.added, "total": draft.added + len(draft.left)}
        return render(request, "organiser/progress.html", context)
    return render(request, "organiser/preview.html", _preview(request, draft))


def _carry_on(request: HttpRequest, admin: Player, draft: Draft) -> HttpResponse:
    """Adds members only if the page showed the list as it is now read."""
    typed, reading = request.POST, draft.read()
    rows = check_rows(draft.rows(reading))
    if typed.get("version") != str(draft.version):
        messages.info(request, _("That page was out of date. Here is the list as it is now."))
        return _to_preview(draft)
    if typed.get("language") in dict(settings.LANGUAGES):
        draft.language = typed.get("language", "")
    mended = {row.number for row in rows if _mend(draft, row, typed)}
    draft.save()
    if choices := _new_choices(reading, typed):
        return _read_again(request, draft, reading.table.name, choices)
    if "add" not in typed or reading.question:
        return _to_preview(draft, page=typed.get("page", "1"))
    rows = check_rows(draft.rows(reading)) if mended else rows
    if any(row.number in mended and row.status in (Status.REFUSED, Status.EXISTS) for row in rows):
        messages.error(request, _("Nobody is added yet: look again at the rows that you changed."))
        return _to_preview(draft)
    draft.left = [row for row in rows if row.status is Status.NEW]
    if not draft.left:
        messages.error(request, _("There is nobody to add until a row is mended."))
        return _to_preview(draft)
    draft.refused = _names_refused(rows)
    return _add_some(request, admin, draft)


def _names_refused(rows: list[Row]) -> list[str]:
    return [row.name or row.email for row in rows if row.status is Status.REFUSED]


def _mend(draft: Draft, row: Row, typed: QueryDict) -> bool:
    if f"name-{row.number}" not in typed:
        return False
    changes: dict[str, Any] = {}
    for part, shown in (("name", row.name), ("email", row.email)):
        if (text := tidy_cell(typed.get(f"{part}-{row.number}", shown))) != shown:
            check_storable(text)
            changes[part] = text
    is_out = f"out-{row.number}" in typed
    if is_out != (row.status is Status.SKIPPED):
        changes["status"] = Status.SKIPPED if is_out else Status.NEW
        changes["error"] = _("You have left this row out.") if is_out else ""
    if changes:
        draft.mend(row.number, **changes)
    return bool(changes)


def _chosen(reading: Reading) -> dict[str, str]:
    """What the page's drop-down lists show. One that is a question shows nothing."""
    name, surname, *_rest = *reading.name_columns, "", ""
    return {
        "sheet": "" if reading.question == "sheet" else reading.table.name,
        "encoding": reading.table.encoding,
        "name": name,
        "surname": surname,
        "email": "" if reading.email_column is None else reading.email_column or NO_COLUMN,
    }


def _new_choices(reading: Reading, typed: QueryDict) -> dict[str, Any] | None:
    old = _chosen(reading)
    new = {key: typed.get(key, value) for key, value in old.items()}
    choices: dict[str, Any] = {"sheet": new["sheet"], "encoding": new["encoding"]}
    if any(choices[key] != old[key] for key in choices):
        return choices  # with other headings, the columns are found anew
    choices["name_columns"] = list(dict.fromkeys(filter(None, (new["name"], new["surname"]))))
    choices["email_column"] = new["email"].strip(NO_COLUMN) if new["email"] else None
    return None if new == old else choices


def _read_again(
    request: HttpRequest, draft: Draft, sheet: str, choices: dict[str, Any]
) -> HttpResponse:
    mends = draft.mends if choices["sheet"] == sheet else {}
    changed = replace(draft, choices=choices, mends=mends, version=draft.version + 1)
    try:
        changed.read()
    except ClubError as refused:
        messages.error(request, refused.message)
    else:
        changed.save()
    return _to_preview(draft)


def _add_some(request: HttpRequest, admin: Player, draft: Draft) -> HttpResponse:
    step, draft.left = draft.left[:STEP], draft.left[STEP:]
    done = list(add_members(admin=admin, rows=step, language=draft.language))
    added = [row for row in done if row.status is Status.NEW]
    draft.added += len(added)
    draft.refused += _names_refused(done)
    draft.needs_slips |= any(not (row.email and mail_is_set_up()) for row in added)
    if draft.left:
        draft.save()
        return _to_preview(draft)
    draft.delete()
    message = ngettext("%d member is added.", "%d members are added.", draft.added)
    messages.success(request, message % draft.added)
    if refused := len(draft.refused):
        message = ngettext(
            "%d unmended row is left out.", "%d unmended rows are left out.", refused
        )
        who = _("Not added: %s.") % Truncator("; ".join(draft.refused)).chars(400)
        messages.info(request, f"{message % refused} {who}")
    return redirect("organiser_slips" if draft.needs_slips else "organiser_members")


def _preview(request: HttpRequest, draft: Draft) -> dict[str, Any]:
    reading = draft.read()
    rows = [] if reading.question else check_rows(draft.rows(reading))
    rows.sort(key=lambda row: ORDER.index(row.status))
    first = [(reading.heading_row, reading.headings)] if reading.headings else []
    sample = [*first, *islice(reading.body.items(), SAMPLE_ROWS)]
    return {
        "draft": draft,
        "reading": reading,
        "chosen": _chosen(reading),
        "read_columns": [*reading.name_columns, reading.email_column],
        "columns": reading.legend.items(),
        "sample": [
            (number, [(column, cells.get(column, "")) for column in reading.columns])
            for number, cells in sample
        ],
        "encodings": {reading.table.encoding: _("Unicode")} | ENCODINGS,
        "is_garbled": any(garbling(row.name) for row in rows),
        "counts": dict(Counter(row.status.value for row in rows)),
        "rows": asked_page(request, rows, ROWS_A_PAGE),
        "languages": settings.LANGUAGES,
        "sends_mail": mail_is_set_up(),
    }
