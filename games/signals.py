"""What matches tell the apps above."""

from django.dispatch import Signal

# However they come about, these two are sent inside the transaction, with the match locked and
# its row and log written. Whoever ends several matches at once locks them all first.

# With `match` and the hand's `number`. A void hand ends too; one that the match drops does not.
hand_ended = Signal()

# With `match`, finished or aborted, after its last `hand_ended`.
match_ended = Signal()

# During `ginclub audit`. A receiver returns a line for each difference that it finds.
audit_requested = Signal()
