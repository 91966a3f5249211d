"""All that changes a championship.

Locks are taken in one order: the championship, players, matches, results.
"""
