"""Short ways to a rated result."""

from games.play.expiry import expire_due_turns
from tests.harness.matches import new_match, play_turn, resign


def beat(winner, loser, **terms):
    return resign(new_match(winner, loser, **{"rated": True} | terms), loser)


def waiting_for(absent, opponent):
    """A rated match that both have begun, and that `absent` loses at their next deadline."""
    match = play_turn(play_turn(new_match(absent, opponent, rated=True, on_timeout="forfeit")))
    assert match.turn == 0
    return match


def wait(clock, **length):
    clock.run(**length)
    expire_due_turns()
