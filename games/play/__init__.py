"""What changes a match: a player's move, a club player's, and the clock's."""
