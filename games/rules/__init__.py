"""Gin rummy as pure functions over frozen values: no Django, I/O, time or global randomness."""
