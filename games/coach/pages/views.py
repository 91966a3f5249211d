from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.bots.regular import has_big_gin
from games.coach.pages.pictures import Balance, Shown, groups_of, opponents_plays
from games.coach.practice import Puzzle, daily_set, find_puzzle, read_try, try_again
from games.coach.reviews import closed_hands, review_of
from games.coach.wording import word_play
from games.log.history import finished_hand
from games.log.lookup import find_match
from games.models import Match
from games.rules.deadwood import least_deadwood
from games.rules.entries import Seat
from games.rules.hand import Phase, spreads
from games.rules.showdown import spread
from games.wording.labels import seat_name
from games.wording.narration import tell_hand
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.errors import AgainstTheRules
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_number


@open_to_guests
@require_safe
@login_required
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    hand = asked_number(request, "hand", min(closed_hands(match), default=1))
    report = review_of(match, player, hand)
    context = {
        "match_id": match.pk,
        "has_replay": not match.is_running,
        "hand": hand,
        "report": report,
        "lessons": [(lesson, Shown(lesson.plays[0])) for lesson in report.lessons],
        "balance": Balance(report),
        "match_balance": Balance(report.whole_match),
        **_showdown(match, match.seat_of(player), hand),
    }
    return render(request, "coach/review.html", context)


def _showdown(match: Match, seat: Seat, number: int) -> dict[str, Any]:
    line = match.position.sheet.line_of(number)
    hand = line and finished_hand(match, number)
    if not line or not hand:
        return {}
    sides = [(seat_name(match, side), spreads(hand)[side]) for side in (1 - seat, seat)]
    return {"result": tell_hand(match, seat, line), "sides": sides}


@open_to_guests
@page_with_a_form
@login_required
def try_mistake(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """A try is recorded by a POST, and shown by the address that it leads to."""
    player = player_of(request)
    puzzle = find_puzzle(find_match(match_id, player), player, number)
    given = request.POST if request.method == "POST" else request.GET
    action, card = given.get("action", ""), given.get("card", "")
    if action == "big_gin":  # whichever card is chosen
        action, card = "knock", ""
    context = _position(puzzle) | {"chosen": card, "shows_answer": "answer" in request.GET}
    status = 200
    if action:
        try:
            move = read_try(puzzle, action, card)
        except AgainstTheRules as refused:
            context["error"], status = refused.message, refused.status
        else:
            if request.method == "POST":
                try_again(puzzle=puzzle, move=move)
                return redirect(f"{request.path}?{urlencode({'action': action, 'card': card})}")
            context["tried"] = tried = puzzle.judge(move)
            context["tried_label"] = word_play(move, tried.upcard)
            context["is_over"] = tried.is_right
    if context["shows_answer"] or context.get("is_over"):
        others = (one for one in daily_set(player) if not one.is_solved_today)
        here = (puzzle.review.pk, number)
        context["following"] = next((o for o in others if (o.review.pk, o.number) != here), None)
        context["is_over"] = True
    return render(request, "coach/try_again.html", context, status=status)


def _position(puzzle: Puzzle) -> dict[str, Any]:
    view = puzzle.view
    return {
        "puzzle": puzzle,
        "view": view,
        "groups": groups_of(spread(view.held)),
        "deadwood": least_deadwood(view.held),
        "scores": [
            (game.points[view.seat], game.points[1 - view.seat]) for game in view.sheet.games
        ],
        "buried": view.pile[:-1],
        "opponents_plays": opponents_plays(view),
        "actions": {move.action.value for move in puzzle.legal},
        "has_big_gin": view.phase is Phase.DISCARD and has_big_gin(view),
    }


@open_to_guests
@require_safe
@login_required
def practice(request: HttpRequest) -> HttpResponse:
    mistakes = daily_set(player_of(request))
    following = next((one for one in mistakes if not one.is_solved_today), None)
    context = {"rows": [Shown(one) for one in mistakes], "following": following}
    return render(request, "coach/practice.html", context)
