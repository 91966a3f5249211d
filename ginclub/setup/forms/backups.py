from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.core.management import CommandError
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from ginclub.operations.backups import offsite
from ginclub.operations.backups.bucket import Bucket
from ginclub.operations.backups.encryption import as_printed, looks_like_a_key, read_key
from ginclub.setup.forms.base import AS_TYPED, ChoicesForm, CopiedText, Secret, SiteAddress
from ginclub.web.forms import ActionForm

KEY_ENDING = 6  # characters, which are its checksum
_PARTS = [field.name for field in fields(Bucket)]


def _plain(pattern: str) -> list[RegexValidator]:
    return [RegexValidator(rf"\A{pattern}\Z", _("Use only Latin letters, digits and hyphens."))]


class KeyForm(ActionForm):
    """Proves that the key was saved, now that it is no longer on the screen."""

    ending = forms.CharField(
        label=_("The key’s last six characters"),
        widget=forms.TextInput(AS_TYPED | {"autocapitalize": "characters"}),
    )

    def __init__(self, request: HttpRequest, expected: str) -> None:
        super().__init__(request)
        self.expected = expected

    def clean_ending(self) -> None:
        typed = as_printed(self.cleaned_data["ending"])
        if not constant_time_compare(typed[-KEY_ENDING:], self.expected):
            raise forms.ValidationError(_("The key that was last shown does not end like this."))
        if looks_like_a_key(typed):
            try:
                read_key(typed)
            except CommandError:
                slip = _("The ending is right, but the key has a slip before it. Make a new key.")
                raise forms.ValidationError(slip) from None


class BucketForm(ChoicesForm):
    endpoint = SiteAddress(
        label=_("The storage’s endpoint"),
        help_text=_("On the bucket’s page, such as s3.eu-central-003.backblazeb2.com."),
    )
    name = CopiedText(label=_("The bucket’s name"), validators=_plain(r"\w[\w.-]*"))
    key_id = CopiedText(label=_("Key ID"), help_text=_("It may be called the access key."))
    secret = Secret(label=_("Secret key"), help_text=_("The storage shows it once, with the ID."))
    days_kept = forms.IntegerField(label=_("Days to keep"), min_value=1, max_value=1000)
    folder = CopiedText(
        label=_("Folder"), required=False, validators=_plain(r"/?(\w[\w.-]*(/|\Z))*")
    )
    region = CopiedText(
        label=_("Region"),
        help_text=_("Only if the storage asks for one."),
        required=False,
        validators=_plain(r"[\w-]+"),
    )
    destination = ("endpoint", "key_id")

    def __init__(self, request: HttpRequest) -> None:
        stored = offsite.chosen_bucket()
        super().__init__(request, asdict(stored) if stored else {})
        self.initial["days_kept"] = offsite.days_to_keep()
        variables = dict.fromkeys(_PARTS, "GINCLUB_BACKUP_URL")
        self.stands_for(**variables, days_kept="GINCLUB_BACKUPS_KEPT")

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if {"endpoint", "name", "folder"} <= typed.keys():
            # Some storages show the endpoint with the bucket's name in it.
            endpoint = typed["endpoint"].rstrip("/").removesuffix(f"/{typed['name']}")
            typed["endpoint"] = endpoint.replace(f"//{typed['name']}.s3.", "//s3.")
            typed["folder"] = typed["folder"].strip("/")
        return super().clean()

    def bucket(self) -> Bucket:
        return Bucket(**{name: self.cleaned_data[name] for name in _PARTS})
