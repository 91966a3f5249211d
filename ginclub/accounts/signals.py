"""How the apps above take part in sign-up, export and deletion, from their `receivers`."""

from django.dispatch import Signal

# Sent with `player`, inside the transaction that then deletes them.
player_leaving = Signal()

# Sent with `player`. Each receiver returns a dict of JSON-ready sections of their export.
export_requested = Signal()

# Sent with `path`, where a visitor goes after signing up. In a club that takes
# newcomers only by invitation, they may sign up if a receiver returns True.
signup_checked = Signal()
