"""The rating: how strong a player is, and how sure the club is of it."""
