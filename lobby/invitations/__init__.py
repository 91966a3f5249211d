"""Offers of a seat: by link, by name, at an open table or as a rematch."""
