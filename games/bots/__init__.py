"""The club players: pure functions from what one seat may see to a move."""
