from games.play.club_players import play_due_turns
from games.play.expiry import expire_due_turns
from ginclub.sweeps import sweep


@sweep(every=1, queue="clock")
def tick() -> None:
    expire_due_turns()


# A move wakes it. Beat only makes up for a wake-up that was lost.
@sweep(every=5, queue="club_players")
def play_club_turns() -> None:
    play_due_turns()
