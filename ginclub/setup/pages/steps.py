"""How far the set-up has come, which each of its pages shows."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ginclub.notices.faults import channel_faults
from ginclub.operations.backups import history
from ginclub.setup import services
from ginclub.setup.forms.club import VARIABLES
from ginclub.state.config import config, is_fixed
from ginclub.state.identity import club_name
from ginclub.text.times import date_and_time


@dataclass(frozen=True)
class Step:
    page: str
    title: str
    is_done: bool
    state: str


def club_step() -> Step:
    is_done = any(name in config.choices for name in VARIABLES.values())
    is_done = is_done or all(map(is_fixed, VARIABLES.values()))
    state = club_name() if is_done else _("Its name, its language, and who may join.")
    return Step("setup_club", pgettext("step", "Club"), is_done, state)


def _mail_step() -> Step:
    way, is_failing = services.in_use(), "mail" in channel_faults()
    if not way:
        state = _("So that players learn that it is their turn.")
    else:
        state = _("Mail is not going through.") if is_failing else _("Through %s.") % way[1]
    return Step("setup_mail", pgettext("step", "Mail"), bool(way) and not is_failing, state)


def _backups_step() -> Step:
    copied_at, is_failing = history.last_copy_elsewhere(), bool(history.failure())
    if is_failing:
        state = _("The last backup did not reach the bucket.")
    elif copied_at:
        state = _("A copy last left the server on %s.") % date_and_time(copied_at)
    else:
        state = _("So that the club outlives this server.")
    is_done = bool(copied_at) and not is_failing
    return Step("setup_backups", pgettext("step", "Backups"), is_done, state)


def show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context["steps"] = steps = [club_step(), _mail_step(), _backups_step()]
    context["is_set_up"] = all(step.is_done for step in steps)
    status = getattr(context.get("form"), "status", 200)
    return render(request, f"setup/{template}.html", context, status=status)
