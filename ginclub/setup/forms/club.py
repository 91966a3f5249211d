from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ginclub.accounts.caller import player_of
from ginclub.accounts.pages.zones import zone_choices
from ginclub.errors import Malformed
from ginclub.setup.forms.base import ChoicesForm
from ginclub.state.config import config, is_fixed
from ginclub.text.cleaning import clean_words

LONGEST_NAME = 60
VARIABLES = {
    name: f"GINCLUB_{name.upper()}" for name in ("name", "language", "time_zone", "signup")
}


class ClubForm(ChoicesForm):
    name = forms.CharField(
        label=_("The club’s name"),
        help_text=_("It heads every page and signs every mail."),
        required=False,
        widget=forms.TextInput({"placeholder": _("Gin Club"), "maxlength": LONGEST_NAME}),
    )
    language = forms.ChoiceField(
        label=_("The club’s language"),
        help_text=_("For a newcomer whose own is not known. Everyone can switch."),
        choices=settings.LANGUAGES,
    )
    time_zone = forms.ChoiceField(
        label=_("The club’s time zone"), help_text=_("The deal of the day changes at its midnight.")
    )
    signup = forms.ChoiceField(
        label=_("Who may sign up"),
        widget=forms.RadioSelect,
        choices=[
            ("open", _("Anyone who finds the club")),
            ("invitation", _("Those whom a member invites to a match")),
            ("closed", _("Nobody: an admin adds the members")),
        ],
    )

    def __init__(self, request: HttpRequest) -> None:
        """What nobody has chosen yet is offered as the owner has it."""
        has_zone = "GINCLUB_TIME_ZONE" in config.choices or is_fixed("GINCLUB_TIME_ZONE")
        zone = str(config.GINCLUB_TIME_ZONE if has_zone else player_of(request).zone)
        initial = {
            "name": config.GINCLUB_NAME,
            "language": config.LANGUAGE_CODE if config.GINCLUB_LANGUAGE_IS_SET else get_language(),
            "time_zone": zone,
            "signup": config.GINCLUB_SIGNUP,
        }
        super().__init__(request, initial)
        self.fields["time_zone"].choices = zone_choices(zone)  # type: ignore[attr-defined]
        self.stands_for(**VARIABLES)

    def clean_name(self) -> str:
        if self.fields["name"].disabled:
            return ""
        try:
            name = clean_words(self.cleaned_data["name"], most=LONGEST_NAME, required=False)
        except Malformed as refused:
            raise forms.ValidationError(refused.message) from None
        return " ".join(name.split())

    def choices(self) -> dict[str, str]:
        return {variable: self.cleaned_data[name] for name, variable in VARIABLES.items()}

    def summary(self) -> str:
        """For the log."""
        typed = [(self.fields[name], self.cleaned_data[name]) for name in VARIABLES]
        shown = [dict(getattr(f, "choices", ())).get(text, text) for f, text in typed]
        return " · ".join(str(text) for text in shown if text)
