import json
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.coach.models import Review
from games.coach.reports import JudgedPlay, mistakes_in
from games.log.records import export_record
from games.models import Match
from games.review import charts
from games.review.board import Board
from games.review.sharing import link_of, open_link, share_replay, take_back_replay
from games.review.steps import ended_match, steps_of
from games.rules.cards import DECK
from games.rules.entries import Seat
from games.rules.fair_deal import write_proof
from games.rules.score import Line
from games.wording.labels import result_label, seat_name
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_number


@open_to_guests
@require_safe
@login_required
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match, hand = ended_match(match_id, player), asked_number(request, "hand", 1)
    reviews = Review.objects.filter(match_id=match.pk, player_id=player.pk, hand=hand)
    mistakes = mistakes_in(reviews)
    context = replay_context(request, match, match.seat_of(player), mistakes) | {
        "match_id": match.pk
    }
    return render(request, "review/replay.html", context)


@open_to_guests
@require_safe
def shared_replay(request: HttpRequest, token: str) -> HttpResponse:
    """The cards and the names, and nothing else: not the coach's marks, nor the match's id."""
    link = open_link(token, request.META.get("REMOTE_ADDR"))
    near = int(link.shared_by_id == link.match.guest_id)
    response = render(request, "review/replay.html", replay_context(request, link.match, near, []))
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def replay_context(
    request: HttpRequest, match: Match, near: Seat, mistakes: list[JudgedPlay]
) -> dict[str, Any]:
    hand, position = asked_number(request, "hand", 1), match.position
    steps, names = steps_of(match, hand), [seat_name(match, seat) for seat in (0, 1)]
    board, last = Board(steps, names, near, mistakes), len(steps) - 1
    place = min(asked_number(request, "step", 0), last)
    scene = board.scenes[place]
    marked = [at for at, one in enumerate(board.scenes) if one.comment]
    knock_limit = position.rules.knock_limit(steps[0].hand.first_upcard)
    deadwood = charts.deadwood_chart(board, knock_limit, place, marked)
    return {
        "near_name": names[near],
        "far_name": names[1 - near],
        "hand": str(hand),
        "hands": [str(number) for number in range(1, position.hands_dealt + 1)],
        "next_hand": hand + 1 if hand < position.hands_dealt else None,
        "result": _tell_result(position.sheet.line_of(hand), names),
        "scene": scene,
        "far": board.holdings[scene.holdings[0]],
        "near": board.holdings[scene.holdings[1]],
        "marked": [(str(at), board.scenes[at]) for at in marked],
        "place": place,
        "before": max(place - 1, 0),
        "after": min(place + 1, last),
        "last": last,
        "deadwood_chart": deadwood,
        "score_charts": charts.score_charts(position, near, hand),
        "faces": [card for card in DECK if card not in steps[-1].hand.stock],
        "script": {"scenes": board.scenes, "holdings": board.holdings, "xs": deadwood.xs},
    }


def _tell_result(line: Line | None, names: list[str]) -> str:
    if line is None:
        return _("The match ended before this hand did.")
    if line.winner is None:
        return _("The hand was void: nobody scores.")
    sentence = ngettext(
        "%(result)s: %(name)s scores %(n)d point.",
        "%(result)s: %(name)s scores %(n)d points.",
        line.points,
    )
    return sentence % {
        "result": result_label(line.result),
        "name": names[line.winner],
        "n": line.points,
    }


@page_with_a_form
@login_required
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    if request.method == "POST":
        if "take_back" in request.POST:
            take_back_replay(match_id=match_id, player=player)
        else:
            share_replay(match_id=match_id, player=player)
        return redirect("share_replay", match_id)
    link = link_of(ended_match(match_id, player))
    context = {
        "match_id": match_id,
        "url": link and link.url,
        "shared_by": link.shared_by.name if link and link.shared_by != player else "",
    }
    return render(request, "review/share.html", context)


@open_to_guests
@require_safe
@login_required
def next_commitment(request: HttpRequest) -> HttpResponse:
    """For the browser to keep before it hosts a match. A guest cannot ask the API."""
    return JsonResponse({"next_commitment": player_of(request).next_commitment})


@open_to_guests
@require_safe
@login_required
def check_deal(request: HttpRequest, match_id: str) -> HttpResponse:
    match = ended_match(match_id, player_of(request))
    randomness = [(seat_name(match, seat), match.entropy[seat]) for seat in (0, 1)]
    context = {
        "match_id": match.pk,
        "has_club_player": bool(match.club_player),
        "is_shared_deal": match.closes_at is not None,
        "seated_by_club": match.seated_by_club,
        "proof": write_proof(match.seed),
        "randomness": randomness,
    }
    return render(request, "review/check.html", context)


@open_to_guests
@require_safe
@login_required
def download_record(request: HttpRequest, match_id: str) -> HttpResponse:
    """On one line, so that files joined end to end are a file of records."""
    match = ended_match(match_id, player_of(request))
    text = json.dumps(export_record(match), ensure_ascii=False) + "\n"
    name = f"gin-{match.started_at:%Y-%m-%d}-{match.id}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/json", headers=headers)
