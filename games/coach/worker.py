"""Working out the reviews that are due."""

import time
from collections import deque
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.coach.choices import seat_history
from games.coach.judging.assessments import is_a_choice, judge, marks, stand_by_the_plan
from games.coach.judging.luck import luck_of_deal, luck_of_draw
from games.coach.models import Review, write_assessment
from games.log.lookup import find_match
from games.play.hints import opponent_of
from games.rules.entries import Action
from ginclub.sweeps import Quarantine, another_is_at_work

# After each few milliseconds of thought. Beside moves, the clock or mail, a thread that never
# sleeps would make each of their queries wait for the interpreter's lock.
PAUSE = 0.04
MOST_PAUSES = 5
LATE = 0.001
LEASE = timedelta(minutes=2)
PLAYERS_A_ROUND = 30

quarantine = Quarantine("the review")


def work_out_due_reviews() -> None:
    """Players take turns, so that nobody waits for another's backlog."""
    served: deque[int] = deque(maxlen=PLAYERS_A_ROUND)
    while review := _next_due(served):
        served.append(review.player_id)
        row = Review.objects.due().filter(pk=review.pk)
        if row.update(due_at=timezone.now() + LEASE):  # or another worker has taken it
            with quarantine.skip_on_error(review.pk):
                _work_out(review)


def rest() -> None:
    """Waking late means that another thread has work, so it rests again."""
    for _ in range(MOST_PAUSES if settings.GINCLUB_EMBEDDED or another_is_at_work() else 0):
        began = time.monotonic()
        time.sleep(PAUSE)
        if time.monotonic() - began < PAUSE + LATE:
            return


def _next_due(served: deque[int]) -> Review | None:
    """The one last asked for, of a player who has had none in this round, or else in a new one."""
    due = Review.objects.due().order_by("-due_at", "-pk")
    if review := due.exclude(player__in=served).first():
        return review
    served.clear()
    return due.first()


def _work_out(review: Review) -> None:
    match = find_match(review.match_id, None)
    seats = (match.host_id, match.guest_id)
    if review.player_id not in seats:
        return  # they have just left the club, and the review has gone with them
    seat = seats.index(review.player_id)
    history, opponent = seat_history(match, seat, review.hand), opponent_of(match, seat)
    assessments, draw_luck = {}, 0.0
    for number, view, move, drawn in history.choices:
        if is_a_choice(view, move):
            assessments[number] = judge(view, move, opponent)
            rest()
        if move.action is Action.DRAW_STOCK and drawn is not None:
            draw_luck += luck_of_draw(view, drawn)
            rest()
    assessments = stand_by_the_plan(assessments)
    costs = [assessment.cost for assessment in assessments.values()]
    Review.objects.filter(pk=review.pk).update(
        due_at=None,
        played_at=history.ended_at,
        plays=[write_assessment(number, assessment) for number, assessment in assessments.items()],
        play_count=len(costs),
        marks=marks(costs),
        cost=sum(costs),
        deal_luck=luck_of_deal(history.dealt),
        draw_luck=draw_luck,
    )
