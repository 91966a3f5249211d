from ginclub.db.locks import take_lock


def lock_results() -> None:
    """Before any write to scorecards, ratings or championships' results, and after matches' locks.

    With a lock for each row, two transactions that end several matches each would deadlock.
    """
    take_lock("results")
