from datetime import timedelta
from math import ceil
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.clock.absences import coming_absences
from games.review.views import replay_context
from games.rules.variants import write_rules
from ginclub.accounts.caller import player_of
from ginclub.accounts.rights import check_admin, why_barred
from ginclub.web.pages import is_htmx, page_with_a_form
from ginclub.web.query import asked_page
from lobby.championships import live
from lobby.championships.actions import entering, founding, stages
from lobby.championships.actions.lookup import find_championship, find_ended_match
from lobby.championships.models import (
    UNFINISHED,
    Championship,
    ChampionshipStatus,
    Entrant,
    Participant,
)
from lobby.championships.notices import first_turn_line, stalling_warning, why_called_off
from lobby.championships.overview import honours, stage_view, with_champions
from lobby.championships.pages.forms import FoundingForm
from lobby.championships.pages.next_step import own_matches
from lobby.invitations.labels import terms_line

ROWS, GROUPS, NAMES = 50, 8, 100  # on one page


@require_safe
@login_required
def championships(request: HttpRequest) -> HttpResponse:
    unfinished = Championship.objects.filter(status__in=UNFINISHED)
    past = with_champions().filter(status=ChampionshipStatus.FINISHED).order_by("-ended_at", "pk")
    own = Entrant.objects.filter(championship=OuterRef("pk"), player=player_of(request))
    unfinished = unfinished.annotate(entered=Count("entrants"), is_own=Exists(own))
    context = {
        "unfinished": unfinished.order_by("-is_own", "status", "starts_at"),
        "page": asked_page(request, past, ROWS),
    }
    return render(request, "championships/list.html", context)


@require_safe
@login_required
def champions(request: HttpRequest) -> HttpResponse:
    page = asked_page(request, honours(), ROWS)
    return render(request, "championships/champions.html", {"page": page})


@page_with_a_form
@login_required
def found(request: HttpRequest) -> HttpResponse:
    admin = player_of(request)
    check_admin(admin)
    in_a_week = (timezone.localtime() + timedelta(days=7)).replace(hour=12, minute=0)
    form = FoundingForm(request, {"starts_at": in_a_week})
    if form.carry_out(founding.found_championship, admin=admin):
        return redirect(form.result)
    return render(request, "championships/found.html", {"form": form}, status=form.status)


@page_with_a_form
@login_required
def change(request: HttpRequest, championship_id: str) -> HttpResponse:
    admin = player_of(request)
    check_admin(admin)
    shown = find_championship(championship_id)
    if request.method != "POST" and shown.status != ChampionshipStatus.OPEN:
        return redirect(shown)
    as_it_is = shown.founding_keys() | write_rules(shown.parsed_rules)
    form = FoundingForm(request, as_it_is | {"id": shown.pk, "stage_days": ceil(shown.stage_days)})
    if form.carry_out(founding.change_championship, championship_id=shown.pk, admin=admin):
        return redirect(shown)
    context = {"form": form, "championship": shown}
    return render(request, "championships/found.html", context, status=form.status)


@require_safe
@login_required
def championship(request: HttpRequest, championship_id: str) -> HttpResponse:
    # Read before the rest, so that a change in between makes the page fetch itself again.
    stamp = live.stamps([championship_id]).get(championship_id)
    shown, player = find_championship(championship_id), player_of(request)
    context: dict[str, Any] = {
        "championship": shown,
        "stamp": stamp,
        "terms": terms_line(shown.terms),
        "first_turn": first_turn_line(shown),
        "is_in": entering.is_in(shown, player),
    }
    if shown.status == ChampionshipStatus.OPEN:
        latest_first = shown.entrants.order_by("-pk").select_related("player")
        entrants = asked_page(request, latest_first, NAMES)
        too_few = entrants.paginator.count < stages.FEWEST_ENTRANTS
        context |= {"page": entrants, "too_few": too_few, "barred": why_barred(player)}
        start = shown.starts_at or timezone.now()
        context["absence"] = coming_absences(player).filter(end__gt=start).first()
    elif shown.status == ChampionshipStatus.CALLED_OFF:
        context["why"] = why_called_off(shown)
    else:
        context |= _stage(request, shown)
    template = "_live.html" if is_htmx(request) else "championship.html"
    return render(request, f"championships/{template}", context)


def _stage(request: HttpRequest, shown: Championship) -> dict[str, Any]:
    """The one asked for or the latest, with the reader's own group first."""
    player, every = player_of(request), list(shown.stages.all())
    stage = next((s for s in every if str(s.number) == request.GET.get("stage")), every[-1])
    own = Exists(Participant.objects.filter(group=OuterRef("pk"), player=player))
    groups = stage.groups.order_by(own.desc(), "number")
    page = asked_page(request, groups, GROUPS)
    view = stage_view(stage, page)
    context = {"stages": every, "view": view, "page": page}
    for row in (row for table in view.tables for row in table.rows):
        if row.participant.player_id == player.pk:
            context |= {"own_row": row, "own_matches": own_matches(row, player)}
    if participant := Participant.objects.filter(group__stage=stage, player=player).first():
        context["counting"] = participant.counting().count()
        context["stalling"] = stalling_warning(participant)
    return context


@require_safe
@login_required
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    context = replay_context(request, find_ended_match(match_id), 0, [])
    return render(request, "review/replay.html", context)


@require_POST
@login_required
def enter(request: HttpRequest, championship_id: str) -> HttpResponse:
    return redirect(entering.enter(championship_id=championship_id, player=player_of(request)))


@require_POST
@login_required
def withdraw(request: HttpRequest, championship_id: str) -> HttpResponse:
    resigning = "resign" in request.POST
    entering.withdraw(
        championship_id=championship_id, player=player_of(request), resigning=resigning
    )
    return redirect("championship", championship_id)


@require_POST
@login_required
def start(request: HttpRequest, championship_id: str) -> HttpResponse:
    return redirect(stages.start_now(championship_id=championship_id, admin=player_of(request)))


@require_POST
@login_required
def call_off(request: HttpRequest, championship_id: str) -> HttpResponse:
    return redirect(founding.call_off(championship_id=championship_id, admin=player_of(request)))
