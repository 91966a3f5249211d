from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.clock.extensions import MOST_RECONNECTS, RECONNECT_WAIT
from games.models import ClubPlayer
from games.rules.variants import RANGES, Rules, Variant
from games.terms import TURN_DAYS, OnTimeout, Pace, Terms
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Malformed
from ginclub.text.times import duration
from lobby.invitations.labels import hands_label, length_label
from lobby.invitations.lengths import USUAL_TERMS, USUAL_TURNS, as_offered, plainest
from lobby.invitations.offers import LONGEST_ENTROPY, has_a_program

LINK, ANYONE, TABLE = WAYS = "link", "anyone", "table"  # to a partner who is not yet known
Partner = Player | ClubPlayer | str


def _choice(*values: object) -> forms.ChoiceField:
    """The template words the choices."""
    return forms.ChoiceField(choices=[(str(value), "") for value in values], required=False)


def _points(rule: str, **options: Any) -> forms.IntegerField:
    low, high = RANGES[rule]
    return forms.IntegerField(min_value=low, max_value=high, required=False, **options)


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        typing = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        label = gettext_lazy("Their name in the club")
        super().__init__(label=label, max_length=200, widget=forms.TextInput(typing), **options)


def _player_named(name: str) -> Player:
    try:
        return find_player(name)
    except ClubError as refused:
        raise forms.ValidationError(refused.message) from None


class EntropyForm(forms.Form):
    entropy = forms.CharField(required=False, strip=False, max_length=LONGEST_ENTROPY)


class PracticeForm(EntropyForm):
    level = _choice(*ClubPlayer.values)

    def clean_level(self) -> ClubPlayer:
        return ClubPlayer(self.cleaned_data["level"] or ClubPlayer.REGULAR)


class PlayNowForm(PracticeForm):
    length = _choice(*USUAL_TURNS)

    def clean_length(self) -> int:
        return int(self.cleaned_data["length"] or Rules().target)


def read_form(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """For a form with nothing typed into it, and so no error to show beside a field."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Malformed("malformed", _("The club could not read this request."))
    return form.cleaned_data


class PartnerForm(EntropyForm):
    """The face that was picked, where a member's is `@name`, or else the name that was typed."""

    name = NameField(required=False)
    partner = forms.CharField(required=False)

    def clean_partner(self) -> Partner:
        picked: str = self.cleaned_data["partner"]
        if picked in WAYS:
            return picked
        if picked in ClubPlayer.values:
            return ClubPlayer(picked)
        if name := picked or self.cleaned_data.get("name"):
            return _player_named(name)
        raise forms.ValidationError(_("Whom do you invite? Pick a face, or “By link”."))


def _paces() -> list[tuple[str, str]]:
    daily = [
        (str(days) if days > 1 else Pace.DAILY.value, duration(Terms(turn_days=days).limit))
        for days in TURN_DAYS
    ]
    return [*daily, (Pace.LIVE, _("Live, %(time)s") % {"time": duration(Terms(Pace.LIVE).limit)})]


class NewMatchForm(forms.Form):
    """The terms. What is left out is as usual."""

    USUAL = {
        "length": USUAL_TERMS.rules.target,
        "pace": USUAL_TERMS.pace,
        "hands": USUAL_TERMS.rules.hands_at_once,
        "on_timeout": USUAL_TERMS.on_timeout,
        "variant": USUAL_TERMS.rules.variant,
    }

    pace = forms.ChoiceField(label=gettext_lazy("Time for a turn"), choices=_paces)
    length = forms.TypedChoiceField(
        label=gettext_lazy("Length"),
        choices=lambda: [(target, length_label(target)) for target in USUAL_TURNS],
        coerce=int,
    )
    hands = forms.TypedChoiceField(
        label=gettext_lazy("Hands at once"),
        choices=lambda: [(hands, hands_label(hands)) for hands in USUAL_TURNS[100]],
        coerce=int,
        help_text=gettext_lazy("Between members, in a match to 50 or more that is not live."),
    )
    rated = forms.NullBooleanField(
        label=gettext_lazy("Rated or friendly"),
        widget=forms.Select(
            choices=[
                ("", gettext_lazy("Rated, unless by link")),
                ("true", pgettext_lazy("match", "Rated")),
                ("false", pgettext_lazy("match", "Friendly")),
            ]
        ),
        help_text=gettext_lazy("Only a match between people to 100 or more can be rated."),
    )
    on_timeout = forms.ChoiceField(
        label=gettext_lazy("If time runs out"),
        choices=OnTimeout.choices,
        help_text=gettext_lazy(
            "The clock plays a lost turn, and a second in a row loses the match. If the first "
            "loses it, time away does not stop the clock."
        ),
    )
    variant = forms.ChoiceField(
        label=gettext_lazy("Variant"),
        choices=[
            (Variant.CLASSIC, gettext_lazy("Classic")),
            (Variant.OKLAHOMA, gettext_lazy("Oklahoma")),
            (Variant.HOLLYWOOD, gettext_lazy("Hollywood")),
        ],
        help_text=gettext_lazy(
            "In Oklahoma the first upcard sets the knock limit. Hollywood scores three games at "
            "once, and two of them win."
        ),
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
    target = _points(
        "target",
        label=gettext_lazy("Another target"),
        help_text=gettext_lazy("From 1 to 500 points. It replaces the length chosen above."),
    )

    RARE = ("variant", "double_spades", "big_gin_bonus", "streak_bonus", "target")

    def __init__(self, data: QueryDict) -> None:
        super().__init__(self.USUAL | data.dict())
        self.fields["pace"].help_text = _(
            "In a live match the clock waits %(wait)s for a player who closes the table, up to "
            "%(times)d times."
        ) % {"wait": duration(RECONNECT_WAIT), "times": MOST_RECONNECTS}

    @property
    def has_rare_terms(self) -> bool:
        return any(self[name].value() not in ("", None, False, "classic") for name in self.RARE)

    def terms(self, host: Player, partner: Partner | None) -> Terms:
        """As much of what was chosen as the pace, the length and this partner allow."""
        data = self.cleaned_data
        rules = Rules(
            target=data["target"] or data["length"],
            variant=Variant(data["variant"]),
            double_spades=data["double_spades"],
            big_gin_bonus=data["big_gin_bonus"] or 0,
            streak_bonus=data["streak_bonus"] or 0,
        )
        pace = Pace.LIVE if data["pace"] == Pace.LIVE else Pace.DAILY
        days = int(data["pace"]) if data["pace"].isdigit() else 1
        # Whoever gets a link is most likely new to the club, and should have nothing at stake.
        rated = partner != LINK if data["rated"] is None else data["rated"]
        terms = Terms(pace, OnTimeout(data["on_timeout"]), rules, turn_days=days)
        terms = as_offered(terms, hands=data["hands"], rated=rated)
        if isinstance(partner, ClubPlayer):
            return plainest(terms)
        member = partner if isinstance(partner, Player) else None
        return replace(terms, rated=False) if has_a_program(host, member) else terms


class BlockForm(forms.Form):
    name = NameField()

    def clean_name(self) -> Player:
        return _player_named(self.cleaned_data["name"])
