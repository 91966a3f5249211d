"""Fits the expert's networks, and writes them to games/bots/weights.py."""
