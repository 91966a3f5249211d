"""Moderation on the pages: for players, for the desk, and for the public."""
