"""The pages that teach the game."""
