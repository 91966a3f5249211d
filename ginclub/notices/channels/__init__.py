"""The ways in which a notice reaches a player, a folder for each."""
