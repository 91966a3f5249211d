from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ginclub.errors import Malformed
from ginclub.notices.channels.base import channel_named
from ginclub.notices.models import OPTIONAL_KINDS
from ginclub.notices.outbox import channel_names
from ginclub.notices.preferences import read_quiet_hours


def _time_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget)


class PreferencesForm(forms.Form):
    """Starts from, and cleans to, the shape that preferences have in the API."""

    digest = forms.BooleanField(
        label=_("A daily digest in place of turn mail"),
        help_text=_(
            "It tells of missed turns too. If time is about to run out, you still get a reminder."
        ),
        required=False,
    )
    digest_hour = forms.TypedChoiceField(
        label=_("Send it at"), choices=[(hour, f"{hour:02}:00") for hour in range(24)], coerce=int
    )
    quiet = forms.BooleanField(
        label=_("Quiet hours"),
        help_text=_("Notices wait until they end. A reminder comes before they begin."),
        required=False,
    )
    start = _time_field(_("Start"))
    end = _time_field(_("End"))

    def __init__(self, data: Any, current: dict[str, Any]) -> None:
        hour, hours = current["digest_hour"], current["quiet_hours"]
        initial = current | (hours or {"start": "22:00", "end": "08:00"})
        initial |= {"digest": hour is not None, "quiet": hours is not None}
        super().__init__(data, initial=initial | {"digest_hour": 9 if hour is None else hour})
        for kind in OPTIONAL_KINDS:
            self.fields[kind.value] = forms.MultipleChoiceField(
                label=kind.label,
                choices=[(name, channel_named(name).label) for name in channel_names()],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    @property
    def kinds(self) -> list[forms.BoundField]:
        return [self[kind.value] for kind in OPTIONAL_KINDS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        hours = {end: f"{data[end]:%H:%M}" for end in ("start", "end") if data.get(end)}
        data["quiet_hours"] = hours if data["quiet"] else None
        data["digest_hour"] = data.get("digest_hour") if data["digest"] else None
        try:
            read_quiet_hours(data["quiet_hours"])
        except Malformed as refusal:
            self.add_error("end", refusal.message)
        return data
