"""The overview, and the announcement."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe

from ginclub.accounts.models import Player
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form
from lobby.organiser import announcements, overview, roster, welcomes
from lobby.organiser.pages.access import for_admins

# In the units of a chart's viewBox.
BAR_STEP, TALLEST_BAR, BASELINE = 24, 40, 54


class AnnouncementForm(ActionForm):
    text = forms.CharField(
        label=gettext_lazy("What to tell everyone"), widget=forms.Textarea({"rows": 5})
    )
    notify = forms.BooleanField(
        required=False,
        initial=True,
        label=gettext_lazy("Also send it by mail and push"),
        help_text=gettext_lazy("To all but those who have turned announcements off."),
    )


@require_safe
@for_admins
def home(request: HttpRequest, admin: Player) -> HttpResponse:
    checklist, weeks, counts = overview.checklist(), overview.weeks(), roster.counts()
    context = {
        "checklist": None if all(checklist.values()) else checklist,
        "sends_mail": welcomes.mail_is_set_up(),
        "unwelcomed": welcomes.unwelcomed().count(),
        "members": counts["all"],
        "flags": [(flag, counts[flag]) for flag in roster.Flag if counts[flag]],
        "weeks": weeks,
        "charts": [
            _chart(_("Active members"), [week.active_members for week in weeks]),
            _chart(_("Matches finished"), [week.matches_finished for week in weeks]),
            _chart(_("Warm words"), [week.warm_words for week in weeks]),
        ],
    }
    return render(request, "organiser/home.html", context)


@runs_long
@require_POST
@for_admins
def send_welcomes(request: HttpRequest, admin: Player) -> HttpResponse:
    sent = welcomes.send_welcomes(admin=admin)
    message = ngettext("%d welcome is on its way.", "%d welcomes are on their way.", sent)
    messages.success(request, message % sent)
    return redirect("organiser")


def _chart(title: str, values: list[int]) -> dict[str, Any]:
    heights = [1 + TALLEST_BAR * value // max(*values, 1) for value in values]
    bars = [
        {"x": at * BAR_STEP, "y": BASELINE - height, "height": height, "value": value}
        for at, (value, height) in enumerate(zip(values, heights, strict=True))
    ]
    return {"title": title, "values": values, "bars": bars}


@page_with_a_form
@for_admins
def announcement(request: HttpRequest, admin: Player) -> HttpResponse:
    if "unpin" in request.POST:
        announcements.unpin(admin=admin)
        messages.success(request, _("The announcement is taken down."))
        return redirect("organiser_announcement")
    form = AnnouncementForm(request)
    if not welcomes.mail_is_set_up():
        form.fields["notify"].label = _("Also send it by push")
    if form.carry_out(announcements.announce, admin=admin):
        messages.success(request, _("The announcement is pinned for everyone."))
        return redirect("organiser_announcement")
    context = {"form": form, "announcement": announcements.pinned()}
    return render(request, "organiser/announcement.html", context, status=form.status)
