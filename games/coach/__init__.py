"""The coach: what each of a player's plays cost, and practice on the worst."""
