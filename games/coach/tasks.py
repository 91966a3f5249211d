from games.coach.worker import work_out_due_reviews
from ginclub.sweeps import sweep


# A hand's end wakes it. Beat makes up for a lost wake-up, and finds the seals that have ended.
@sweep(every=10, queue="chores")
def review_hands() -> None:
    work_out_due_reviews()
