"""The warm words after a match, and the Authority that they give."""
