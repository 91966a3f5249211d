"""Clients play on while the club's parts are killed. `python -m tests.faults` is the long run."""
