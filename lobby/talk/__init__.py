"""Table talk: short messages between two players, outside the move log."""
