from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import ClubPlayer
from games.rules.variants import RANGES, Rules, Variant
from games.terms import OnTimeout, Pace, Terms
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Malformed
from lobby.invitations.lengths import USUAL_TERMS, USUAL_TURNS, as_offered
from lobby.invitations.offers import LONGEST_ENTROPY

# Targets, and the usual turns to each with one hand at a time.
USUAL_LENGTHS = {target: turns[1] for target, turns in USUAL_TURNS.items()}


def _choice(*values: object, **options: Any) -> forms.ChoiceField:
    """The template words the choices."""
    return forms.ChoiceField(choices=[(str(value), "") for value in values], **options)


def _points(rule: str, **options: Any) -> forms.IntegerField:
    low, high = RANGES[rule]
    return forms.IntegerField(min_value=low, max_value=high, required=False, **options)


class NameField(forms.CharField):
    def __init__(self, attrs: dict[str, Any] | None = None, **options: Any) -> None:
        typing = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        widget = forms.TextInput(typing | (attrs or {}))
        label = gettext_lazy("Their name in the club")
        super().__init__(label=label, max_length=200, widget=widget, **options)


def _player_named(name: str) -> Player:
    try:
        return find_player(name)
    except ClubError as refused:
        raise forms.ValidationError(refused.message) from None


class EntropyForm(forms.Form):
    entropy = forms.CharField(required=False, strip=False, max_length=LONGEST_ENTROPY)


class PracticeForm(EntropyForm):
    level = _choice(*ClubPlayer.values, required=False)

    def clean_level(self) -> ClubPlayer:
        return ClubPlayer(self.cleaned_data["level"] or ClubPlayer.REGULAR)


class PlayNowForm(PracticeForm):
    length = _choice(*USUAL_LENGTHS, required=False)

    def clean_length(self) -> int:
        return int(self.cleaned_data["length"] or Rules().target)


def read_form(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """For a form with nothing typed into it, and so no error to show beside a field."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Malformed("malformed", _("The club could not read this request."))
    return form.cleaned_data


class NewMatchForm(PracticeForm):
    partner = _choice("link", "name", "anyone", "table", "program", initial="link")
    opponent = NameField(
        required=False,
        attrs={
            "hx-get": reverse_lazy("complete_name"),
            "hx-trigger": "input changed delay:200ms",
            "hx-target": "#suggestions",
            "hx-sync": "this:replace",
        },
    )
    length = _choice(*USUAL_LENGTHS, initial="100")
    hands = _choice(*USUAL_TURNS[100], initial=str(USUAL_TERMS.rules.hands_at_once), required=False)
    rated = forms.BooleanField(
        required=False,
        initial=USUAL_TERMS.rated,
        label=gettext_lazy("A rated match"),
        help_text=gettext_lazy("Its result moves both ratings. Only for a match to 100 or more."),
    )
    pace = _choice(*Pace.values, initial=Pace.DAILY)
    on_timeout = _choice(*OnTimeout.values, initial=OnTimeout.PASS)
    variant = _choice(*Variant, initial=Variant.CLASSIC, required=False)
    target = _points(
        "target",
        widget=forms.NumberInput({"placeholder": " "}),  # lets the styles tell that it is empty
        label=gettext_lazy("Another target"),
        help_text=gettext_lazy("From 1 to 500 points. It replaces the length chosen above."),
    )
    double_spades = forms.BooleanField(
        required=False,
        label=gettext_lazy("Doubled spades"),
        help_text=gettext_lazy("A hand whose first upcard is a spade scores double."),
    )
    big_gin_bonus = _points(
        "big_gin_bonus",
        label=gettext_lazy("Big gin bonus"),
        help_text=gettext_lazy("For melding all eleven cards. 31 is usual; empty is off."),
    )
    streak_bonus = _points(
        "streak_bonus",
        label=gettext_lazy("Streak bonus"),
        help_text=gettext_lazy("For the third and each later hand won in a row. Empty is off."),
    )

    def clean_opponent(self) -> Player | None:
        if self.cleaned_data.get("partner") != "name":
            return None
        if not self.cleaned_data["opponent"]:
            raise forms.ValidationError(_("Whom do you invite?"))
        return _player_named(self.cleaned_data["opponent"])

    @property
    def uses_more_options(self) -> bool:
        names = ("target", "double_spades", "big_gin_bonus", "streak_bonus")
        classic = self["variant"].value() in (None, Variant.CLASSIC)
        return not classic or any(self[name].value() for name in names)

    def terms(self) -> Terms:
        data = self.cleaned_data
        rules = Rules(
            target=data["target"] or int(data["length"]),
            variant=Variant(data["variant"] or Variant.CLASSIC),
            double_spades=data["double_spades"],
            big_gin_bonus=data["big_gin_bonus"] or 0,
            streak_bonus=data["streak_bonus"] or 0,
        )
        terms = Terms(Pace(data["pace"]), OnTimeout(data["on_timeout"]), rules)
        if data["partner"] == "program":
            return terms
        # The page hides these two where they do not apply, and the browser sends them all the same.
        return as_offered(terms, hands=int(data["hands"] or 1), rated=data["rated"])


class BlockForm(forms.Form):
    name = NameField()

    def clean_name(self) -> Player:
        return _player_named(self.cleaned_data["name"])
