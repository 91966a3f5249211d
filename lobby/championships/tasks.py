from ginclub.sweeps import sweep
from lobby.championships.actions.stages import advance_championships


# A match's end wakes it too.
@sweep(every=5, queue="chores")
def run_championships() -> None:
    advance_championships()
