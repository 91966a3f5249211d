"""What the club shows of a player."""
