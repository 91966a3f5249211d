"""Groups, results and places, as pure functions."""
