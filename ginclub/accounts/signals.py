"""How the apps above take part in a player's export and deletion, from their `receivers`."""

from django.dispatch import Signal

# Sent with `player`, inside the transaction that then deletes them.
player_leaving = Signal()

# Sent with `player`. Each receiver returns a dict of JSON-ready sections of their export.
export_requested = Signal()
