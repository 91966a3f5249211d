from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from ginclub.operations.checkup.findings import State
from ginclub.operations.monitoring.status import club_status
from ginclub.text.times import duration
from ginclub.web.handling import runs_long


@runs_long  # it signs in to the mail server
@require_safe
@login_required
def status(request: HttpRequest) -> HttpResponse:
    found = club_status(admin=player_of(request))
    shown = {
        "checks": sorted(found["checks"], key=lambda check: check["state"] != State.FAULT),
        "figures": [(figure["label"], _in_words(figure)) for figure in found["figures"]],
        "outages": [(span["start"], span["end"] - span["start"]) for span in found["outages"]],
    }
    return render(request, "operations/status.html", found | shown)


def _in_words(figure: dict[str, Any]) -> str:
    value = figure["value"]
    if value is None:
        return "—"
    if not figure["name"].endswith("_seconds"):
        return f"{value:,.0f}".replace(",", "\N{NARROW NO-BREAK SPACE}")
    return _("%d ms") % round(1000 * value) if 0 < value < 1 else duration(value)
