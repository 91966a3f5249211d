import json

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.log.records import export_record
from games.review import board, charts
from games.review.steps import MOST_JUDGED, ended_match, hand_count, steps_of
from games.rules.fair_deal import write_proof
from games.wording.labels import seat_name
from games.wording.narration import tell_hand
from ginclub.accounts.caller import player_of
from ginclub.errors import Malformed
from ginclub.text.cleaning import whole_number


def asked_number(request: HttpRequest, name: str, default: int) -> int:
    number = whole_number(request.GET.get(name, "").strip() or str(default))
    if number is None:
        message = _("%(field)s must be a whole number of at most nine digits.")
        raise Malformed("malformed", message % {"field": name})
    return number


@require_safe
@login_required
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = ended_match(match_id, player)
    seat, hand = match.seat_of(player), asked_number(request, "hand", 1)
    steps, lines = steps_of(match, hand, player), match.position.sheet.lines
    scenes, last = board.scenes(match, steps), len(steps) - 1
    place = min(asked_number(request, "step", 0), last)
    knock_limit = match.parsed_rules.knock_limit(steps[0].hand.first_upcard)
    me, opponent = (
        {"name": seat_name(match, s), "holdings": board.holdings(steps, s)}
        for s in (seat, 1 - seat)
    )
    context = {
        "match": match,
        "me": me,
        "opponent": opponent,
        "hand": hand,
        "hands": range(1, hand_count(match) + 1),
        "result": tell_hand(match, seat, lines[hand - 1]) if hand <= len(lines) else "",
        "scenes": scenes,
        "marked": [scene for scene in scenes if scene.advice],
        "most_judged": MOST_JUDGED,
        "place": place,
        "before": max(place - 1, 0),
        "after": min(place + 1, last),
        "last": last,
        "deadwood_chart": charts.deadwood_chart(steps, seat, knock_limit),
        "score_charts": charts.score_charts(match.position, seat),
    }
    return render(request, "review/replay.html", context)


@require_safe
@login_required
def check_deal(request: HttpRequest, match_id: str) -> HttpResponse:
    match = ended_match(match_id, player_of(request))
    randomness = [(seat_name(match, seat), match.entropy[seat]) for seat in (0, 1)]
    context = {"match": match, "proof": write_proof(match.seed), "randomness": randomness}
    return render(request, "review/check.html", context)


@require_safe
@login_required
def download_record(request: HttpRequest, match_id: str) -> HttpResponse:
    """On one line, so that files joined end to end are a file of records."""
    match = ended_match(match_id, player_of(request))
    text = json.dumps(export_record(match), ensure_ascii=False) + "\n"
    name = f"gin-{match.started_at:%Y-%m-%d}-{match.id}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/json", headers=headers)
