"""Founding a championship, and ending one."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules.variants import Rules
from games.terms import Terms
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.errors import Conflict, Malformed
from ginclub.state import presence
from ginclub.text.cleaning import clean_words
from lobby.championships import notices
from lobby.championships.actions.lookup import find_championship
from lobby.championships.models import LONGEST_NAME, Championship, ChampionshipStatus, Participant
from lobby.ratings.lookup import SHORTEST_TARGET, may_be_rated

USUAL_RULES = Rules(hands_at_once=5)
USUAL_STAGE_DAYS, MOST_DAYS = 28, 365
USUAL_GROUP_SIZE, SMALLEST_GROUP, LARGEST_GROUP = 6, 3, 10
LONGEST_ENTRY = timedelta(days=7)  # for which a next edition takes entries


@transaction.atomic
def found_championship(
    *,
    admin: Player,
    name: str,
    starts_at: datetime | None = None,
    stage_days: float = USUAL_STAGE_DAYS,
    group_size: int = USUAL_GROUP_SIZE,
    rules: Rules = USUAL_RULES,
    rated: bool | None = None,
    repeat: bool = False,
) -> Championship:
    """Unless `rated` says otherwise, its matches are rated if they are long enough."""
    check_admin(admin)
    _check_start(starts_at)
    rated = may_be_rated(rules) if rated is None else rated
    columns = _columns(name, starts_at, stage_days, group_size, rules, rated, repeat)
    championship = Championship.objects.create(founded_at=timezone.now(), **columns)
    admin_acted.send(None, admin=admin, kind="championship_founded", championship=championship)
    return championship


@transaction.atomic
def change_championship(*, championship_id: str, admin: Player, **changes: Any) -> Championship:
    """Takes the keys of `found_championship`, until the start. The entrants are told."""
    check_admin(admin)
    championship = find_championship(championship_id, lock=True)
    if championship.ended_at:
        raise Conflict("ended", _("This championship is over."))
    if championship.status != ChampionshipStatus.OPEN:
        raise Conflict("started", _("This championship has already started."))
    before = championship.founding_keys()
    keys = before | changes
    if keys["starts_at"] != before["starts_at"]:
        _check_start(keys["starts_at"])
    if "rated" not in changes:
        keys["rated"] &= may_be_rated(keys["rules"])
    for column, value in _columns(**keys).items():
        setattr(championship, column, value)
    if (after := championship.founding_keys()) != before:
        championship.save()
        if any(after[key] != before[key] for key in after.keys() - {"name", "repeat"}):
            notices.post_change(championship)
        admin_acted.send(None, admin=admin, kind="championship_changed", championship=championship)
        presence.announce()
    return championship


def _check_start(starts_at: datetime | None) -> None:
    now = timezone.now()
    if starts_at and not now < starts_at <= now + timedelta(days=MOST_DAYS):
        raise Malformed("bad_start", _("The start must lie in the future, within a year."))


def _columns(
    name: str,
    starts_at: datetime | None,
    stage_days: float,
    group_size: int,
    rules: Rules,
    rated: bool,
    repeat: bool,
) -> dict[str, Any]:
    if not 0 < stage_days <= MOST_DAYS:
        raise Malformed("bad_length", _("A stage must take some time, and at most a year."))
    if rated and not may_be_rated(rules):
        message = _("Only matches to %(target)d or more can be rated.")
        raise Malformed("too_short_to_rate", message % {"target": SHORTEST_TARGET})
    return {
        "name": " ".join(clean_words(name, most=LONGEST_NAME).split()),
        "starts_at": starts_at,
        "stage_length": timedelta(days=stage_days),
        "group_size": group_size,
        "repeat": repeat,
        **Terms(rules=rules, rated=rated).as_columns(),
    }


@transaction.atomic
def call_off(*, championship_id: str, admin: Player) -> Championship:
    """Before its start. This also ends its repeating."""
    check_admin(admin)
    championship = find_championship(championship_id, lock=True)
    if championship.status == ChampionshipStatus.OPEN:
        championship.repeat = False
        end(championship, ChampionshipStatus.CALLED_OFF)
        admin_acted.send(None, admin=admin, kind="championship_stopped", championship=championship)
    elif championship.status != ChampionshipStatus.CALLED_OFF:
        raise Conflict("started", _("This championship has already started."))
    return championship


def end(
    championship: Championship, status: ChampionshipStatus, champion: Participant | None = None
) -> None:
    """The caller holds its lock."""
    now = timezone.now()
    championship.status, championship.champion, championship.ended_at = status, champion, now
    championship.save()
    notices.post_end(championship)
    presence.announce()
    if championship.repeat:
        Championship.objects.create(
            name=championship.name,
            edition=championship.edition + (status == ChampionshipStatus.FINISHED),
            founded_at=now,
            starts_at=now + min(championship.stage_length, LONGEST_ENTRY),
            stage_length=championship.stage_length,
            group_size=championship.group_size,
            repeat=True,
            **championship.terms.as_columns(),
        )
