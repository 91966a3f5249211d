from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules.variants import RANGES, Rules, read_rules, write_rules
from ginclub.web.forms import ActionForm
from lobby.championships.actions import founding
from lobby.championships.models import LONGEST_NAME, Championship, ChampionshipStatus
from lobby.pages.forms import NewMatchForm
from lobby.ratings.lookup import may_be_rated

SHORTEST_STAGE = 4  # days, since a first turn may take three


def _rule(name: str, **options: Any) -> forms.IntegerField:
    low, high = RANGES[name]
    initial = getattr(founding.USUAL_RULES, name)
    return forms.IntegerField(min_value=low, max_value=high, initial=initial, **options)


class FoundingForm(ActionForm):
    name = forms.CharField(label=_("Name of the championship"), max_length=LONGEST_NAME)
    starts_at = forms.DateTimeField(
        required=False,
        label=_("Start"),
        help_text=_("In your time zone. Leave it empty to start it yourself."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    stage_days = forms.IntegerField(
        min_value=SHORTEST_STAGE,
        max_value=founding.MOST_DAYS,
        initial=founding.USUAL_STAGE_DAYS,
        label=_("Days for each stage"),
    )
    repeat = forms.BooleanField(
        required=False,
        label=_("Repeat it"),
        help_text=_("When it ends, entries open for the next one."),
    )

    group_size = forms.IntegerField(
        min_value=founding.SMALLEST_GROUP,
        max_value=founding.LARGEST_GROUP,
        initial=founding.USUAL_GROUP_SIZE,
        label=_("Most players in a group"),
    )
    target = _rule("target", label=_("Points to win a match"))
    hands_at_once = _rule("hands_at_once", label=_("Hands open at once"))
    variant = NewMatchForm.base_fields["variant"]
    double_spades = NewMatchForm.base_fields["double_spades"]
    big_gin_bonus = NewMatchForm.base_fields["big_gin_bonus"]
    streak_bonus = NewMatchForm.base_fields["streak_bonus"]
    rated = forms.BooleanField(
        required=False,
        initial=True,
        label=_("Rated matches"),
        help_text=_("Only if they are to 100 or more."),
    )

    def first_fields(self) -> list[forms.BoundField]:
        return self.visible_fields()[:4]

    def more_fields(self) -> list[forms.BoundField]:
        return self.visible_fields()[4:]

    def clean_name(self) -> str:
        """The form may be sent anew after the browser's Back."""
        name = " ".join(self.cleaned_data["name"].split())
        taken = Championship.objects.filter(name=name, status=ChampionshipStatus.OPEN)
        if taken.exclude(pk=self.initial.get("id")).exists():
            raise forms.ValidationError(_("A championship of this name is taking entries already."))
        return name

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            typed = {name: data.pop(name) for name in write_rules(Rules())}
            data["rules"] = read_rules({name: value for name, value in typed.items() if value})
            data["rated"] &= may_be_rated(data["rules"])
        return data
