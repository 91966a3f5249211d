"""A match's log: appending to it, reading it as one seat, checking it and its record."""
