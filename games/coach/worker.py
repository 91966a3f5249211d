"""Working out the reviews that are due."""

import time
from datetime import timedelta

from django.utils import timezone

from games.coach.choices import seat_history
from games.coach.judging.assessments import is_a_choice, judge, marks
from games.coach.judging.luck import luck_of_deal, luck_of_draw
from games.coach.models import Review, write_assessment
from games.log.lookup import find_match
from games.rules.entries import Action
from ginclub.sweeps import Quarantine

# After each few milliseconds of thought. The worker may be a thread beside those that take moves,
# and a thread that never sleeps would make each of their queries wait for the interpreter's lock.
PAUSE = 0.04
MOST_PAUSES = 5
LATE = 0.001
LEASE = timedelta(minutes=2)

quarantine = Quarantine("the review")


def work_out_due_reviews() -> None:
    """The newest first, since its player is the likeliest to be waiting."""
    while review := _newest_due():
        row = Review.objects.filter(pk=review.pk, due_at=review.due_at)
        if row.update(due_at=timezone.now() + LEASE):  # or another worker has taken it
            with quarantine.skip_on_error(review.pk):
                _work_out(review)


def rest() -> None:
    """Waking late means that another thread has work, so it rests again."""
    for _ in range(MOST_PAUSES):
        began = time.monotonic()
        time.sleep(PAUSE)
        if time.monotonic() - began < PAUSE + LATE:
            return


def _newest_due() -> Review | None:
    due = Review.objects.filter(due_at__isnull=False, due_at__lte=timezone.now())
    return due.order_by("-pk").first()


def _work_out(review: Review) -> None:
    match = find_match(review.match_id, None)
    seats = (match.host_id, match.guest_id)
    if review.player_id not in seats:
        return  # they have just left the club, and the review has gone with them
    history = seat_history(match, seats.index(review.player_id), review.hand)
    assessments, draw_luck = {}, 0.0
    for number, view, move, drawn in history.choices:
        if is_a_choice(view, move):
            assessments[number] = judge(view, move)
            rest()
        if move.action is Action.DRAW_STOCK and drawn is not None:
            draw_luck += luck_of_draw(view, drawn)
            rest()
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
