"""How long PostgreSQL lets a process wait for a lock, or sit on one.

A frozen process loses its locks before a move that waits for them gives up.
"""

from django.db import connection

LONGEST_IDLE, LONGEST_WAIT = 8, 12

# On the role, since a pooler passes on no option of a connection.
SET = f"""
DO $$ BEGIN EXECUTE format(
    'ALTER ROLE CURRENT_USER IN DATABASE %1$I SET idle_in_transaction_session_timeout = %2$L; '
    'ALTER ROLE CURRENT_USER IN DATABASE %1$I SET lock_timeout = %3$L',
    current_database(), '{LONGEST_IDLE}s', '{LONGEST_WAIT}s'
); END $$
"""
LIFT = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0"


def lift() -> None:
    """Until this transaction ends, for work that takes as long as the club is large."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(LIFT)
