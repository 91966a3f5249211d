"""A match: its move log, clock, table page and API."""
