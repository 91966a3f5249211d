from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.state.config import is_fixed
from ginclub.web.forms import ActionForm

AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
in_ascii = RegexValidator(
    r"\A[ -~]*\Z", gettext_lazy("Only Latin letters, digits and signs work here. Copy it again.")
)


class CopiedText(forms.CharField):
    """A name or an id that is copied from another site."""

    default_validators = [in_ascii]
    widget: Any = forms.TextInput(AS_TYPED)

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=500, **options)


class Secret(CopiedText):
    """Never shown, and never filled in by a browser with the club's own password."""

    widget = forms.PasswordInput(AS_TYPED | {"autocomplete": "new-password"})


class SiteAddress(forms.URLField):
    default_error_messages = {"invalid": gettext_lazy("This is not a web address.")}

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput(AS_TYPED | {"inputmode": "url"})
        super().__init__(assume_scheme="https", max_length=500, widget=widget, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        parts = urlsplit(value)
        if value and (parts.scheme not in ("http", "https") or "@" in parts.netloc):
            raise forms.ValidationError(self.error_messages["invalid"])


class ChoicesForm(ActionForm):
    """Its `initial` holds what is stored, secrets too, which their widget does not show."""

    # A stored secret is used again only while these are the same, or it could be sent anywhere.
    destination: tuple[str, ...] = ()

    def stands_for(self, **variables: str) -> None:
        """Call it once the fields and their initial values are in place."""
        for name, field in self.fields.items():
            if name in variables and is_fixed(variables[name]):
                field.disabled, field.required, field.validators = True, False, []
                field.help_text = _("Fixed on the server by %s.") % variables[name]
            elif isinstance(field, Secret) and self.initial.get(name):
                field.required = False
                field.help_text = _("It is saved. Leave this empty to keep it.")

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        has_moved = any(typed.get(name) != self.initial.get(name) for name in self.destination)
        for name, field in self.fields.items():
            if isinstance(field, Secret) and typed.get(name) == "" and self.initial.get(name):
                if has_moved:
                    self.add_error(name, _("The other details have changed, so enter this again."))
                else:
                    typed[name] = self.initial[name]
        return typed
