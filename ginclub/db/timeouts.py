"""How long PostgreSQL lets a server or a worker wait for a lock, or sit on one.

A frozen process loses its locks before a move that waits for them gives up. Commands, which
migrate and restore, are not hurried.
"""

import threading

LONGEST_IDLE, LONGEST_WAIT = 8, 12

SET = (
    f"SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_IDLE}s'; "
    f"SET LOCAL lock_timeout = '{LONGEST_WAIT}s'"
)
MAY_IDLE = "SET LOCAL idle_in_transaction_session_timeout = 0"

_on = threading.Event()
turn_on, are_on = _on.set, _on.is_set
