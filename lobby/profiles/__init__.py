"""What the club shows of a player: no time of last visit, and no sanction."""
