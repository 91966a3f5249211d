"""The rules, the players and the coach once more, for Numba: many times as fast.

The plain Python is the original. `tests/games/training/test_compiled.py` holds this to it.
"""
