from ginclub.sweeps import sweep
from lobby.pairing import seating, tables


# A member's choice and a match's end wake it too.
@sweep(every=5, queue="chores")
def pair_members() -> None:
    seating.pair_everyone()


@sweep(every=60, queue="chores")
def call_to_tables() -> None:
    tables.call_to_tables()


@sweep(every=3600, queue="chores")
def forget_calls() -> None:
    tables.forget_calls()
