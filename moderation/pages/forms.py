from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.web.forms import ActionForm
from moderation.cases.decisions import REVOKING_BY_CHOICE, kudos_of_accused
from moderation.models import LONGEST, Appeal, Complaint, Offence, Sanction


def _explained(label: object, hint: str) -> str:
    return format_html("<b>{}</b><small>{}</small>", label, hint)


def _text_box(label: Any, *, required: bool = True, help_text: Any = "") -> forms.CharField:
    """The action checks the length: a form would count each line break twice."""
    box = forms.Textarea({"rows": 4, "maxlength": LONGEST})
    return forms.CharField(label=label, required=required, help_text=help_text, widget=box)


def _reasons(*, of_a_match: bool = True) -> list[tuple[str, str]]:
    hints = {
        Offence.RUDENESS: _("Insults, threats or abuse"),
        Offence.MOCKERY: _("Sneering, even if it is dressed as praise"),
        Offence.STALLING: _("Dragging the match out on purpose"),
        Offence.SPAM: _("Adverts, or invitations and tables without end"),
        Offence.OTHER: _("Cheating, an offensive name"),
    }
    if not of_a_match:
        del hints[Offence.MOCKERY], hints[Offence.STALLING]
    return [(reason, _explained(reason.label, hint)) for reason, hint in hints.items()]


def _sanctions(judge: Player) -> list[tuple[str, str]]:
    hints = {
        Sanction.Kind.WARNING: _("A notice, and a mark in their history"),
        Sanction.Kind.MUTE: _("7 days of ready phrases only"),
        Sanction.Kind.SUSPEND: _("30 days with no new matches"),
    }
    if judge.is_admin:
        hints[Sanction.Kind.BAN] = _("Resigns all their matches for good, and ends their tokens")
    return [(kind, _explained(kind.label, hint)) for kind, hint in hints.items()]


def _radios(label: str, choices: list[tuple[str, str]], *, required: bool = True) -> forms.Field:
    return forms.ChoiceField(
        label=label, choices=choices, required=required, widget=forms.RadioSelect
    )


class ComplaintForm(ActionForm):
    def __init__(self, request: HttpRequest, *, of_a_match: bool) -> None:
        super().__init__(request)
        if of_a_match:
            attached = _(
                "Optional. The warm words, the table talk and the times of the moves are attached."
            )
        else:
            attached = _("Optional. The number of their invitations and tables is attached.")
        self.fields["reason"] = _radios(_("What went wrong?"), _reasons(of_a_match=of_a_match))
        self.fields["text"] = _text_box(
            _("Tell the moderator more"), required=False, help_text=attached
        )


class NoteForm(ActionForm):
    text = _text_box(gettext_lazy("What else should the moderator know?"))


class SanctionForm(ActionForm):
    def __init__(self, request: HttpRequest, judge: Player) -> None:
        super().__init__(request)
        self.fields["category"] = _radios(_("What went wrong?"), _reasons(of_a_match=False))
        self.fields["kind"] = _radios(_("Sanction"), _sanctions(judge))
        self.fields["text"] = _text_box(
            _("Your reason"),
            help_text=_("The player reads it, and may appeal. Do not say who told you."),
        )

    def clean(self) -> None:
        # The box is named "text" so that its words are kept if the session has ended.
        self.cleaned_data["reason"] = self.cleaned_data.pop("text", "")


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
            hint = _("The player is told only if points are revoked")
            choices = [("", _explained(pgettext("sanction", "None"), hint)), *_sanctions(judge)]
            self.fields["sanction"] = _radios(_("Sanction"), choices, required=False)
        kudos = kudos_of_accused(complaint) if complaint.reason in REVOKING_BY_CHOICE else None
        if kudos and kudos.carries_points:
            self.fields["revoke_kudos"] = forms.BooleanField(
                label=_("Revoke the points of their warm words"), required=False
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
