"""Championships: stages of round-robin groups that end on their dates."""
