from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.web.forms import ActionForm
from moderation.cases.decisions import accused_gave_kudos
from moderation.cases.filing import LONGEST
from moderation.models import Appeal, Complaint, Offence, Sanction


def _explained(label: object, hint: str) -> str:
    return format_html("<b>{}</b><small>{}</small>", label, hint)


def _text_box(label: Any, *, required: bool = True, help_text: Any = "") -> forms.CharField:
    """The action checks the length: a form would count each line break twice."""
    box = forms.Textarea({"rows": 4, "maxlength": LONGEST})
    return forms.CharField(label=label, required=required, help_text=help_text, widget=box)


def _reasons() -> list[tuple[str, str]]:
    hints = {
        Offence.RUDENESS: _("Insults, threats or abuse"),
        Offence.MOCKERY: _("Sneering, even if it is dressed as praise"),
        Offence.STALLING: _("Dragging the match out on purpose"),
        Offence.OTHER: _("Cheating, adverts, an offensive name"),
    }
    return [(reason, _explained(reason.label, hint)) for reason, hint in hints.items()]


def _sanctions(judge: Player) -> list[tuple[str, str]]:
    hints = {
        Sanction.Kind.WARNING: _("A notice, and a mark in their history"),
        Sanction.Kind.MUTE: _("7 days of ready phrases only"),
        Sanction.Kind.SUSPEND: _("30 days with no new matches"),
    }
    if judge.is_admin:
        hints[Sanction.Kind.BAN] = _("Resigns all their matches for good, and ends their tokens")
    none = _explained(
        pgettext("sanction", "None"), _("The player is told only if points are revoked")
    )
    return [("", none), *((kind, _explained(kind.label, hint)) for kind, hint in hints.items())]


class ComplaintForm(ActionForm):
    reason = forms.ChoiceField(
        label=gettext_lazy("What went wrong?"), choices=_reasons, widget=forms.RadioSelect
    )
    text = _text_box(
        gettext_lazy("Tell the moderator more"),
        required=False,
        help_text=gettext_lazy(
            "Optional. The afterword, the table talk and the times of the moves are attached."
        ),
    )


class AppealForm(ActionForm):
    text = _text_box(gettext_lazy("Why should it be lifted?"))


class RulingForm(ActionForm):
    outcome = forms.ChoiceField(
        label=pgettext_lazy("moderation", "Outcome"),
        choices=[
            (Appeal.Status.GRANTED, pgettext_lazy("appeal", "Grant")),
            (Appeal.Status.DENIED, pgettext_lazy("appeal", "Deny")),
        ],
        widget=forms.RadioSelect,
    )
    answer = _text_box(
        gettext_lazy("Your answer"),
        help_text=gettext_lazy("The sanctioned player reads it. Do not name the reporter."),
    )


class DecisionForm(ActionForm):
    outcome = forms.ChoiceField(
        label=pgettext_lazy("moderation", "Outcome"),
        choices=[
            (Complaint.Status.UPHELD, pgettext_lazy("complaint", "Uphold")),
            (Complaint.Status.DISMISSED, pgettext_lazy("complaint", "Dismiss")),
        ],
        widget=forms.RadioSelect,
    )
    answer = _text_box(
        gettext_lazy("Your answer"), help_text=gettext_lazy("It goes to the reporter alone.")
    )

    def offer(self, complaint: Complaint, judge: Player) -> None:
        """Add what this judge may do to this accused."""
        if complaint.accused:
            self.fields["sanction"] = forms.ChoiceField(
                label=_("Sanction"),
                choices=_sanctions(judge),
                required=False,
                widget=forms.RadioSelect,
            )
        if complaint.reason == Offence.OTHER and accused_gave_kudos(complaint):
            self.fields["revoke_kudos"] = forms.BooleanField(
                label=_("Revoke the points of their afterword"), required=False
            )

    def clean(self) -> None:
        # The page hides the sanctions once Dismiss is chosen, but still sends the one ticked.
        if self.cleaned_data.get("outcome") == Complaint.Status.DISMISSED:
            self.cleaned_data.pop("sanction", None)


class AppointmentForm(ActionForm):
    name = forms.CharField(
        label=pgettext_lazy("moderation", "Player’s name"),
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
