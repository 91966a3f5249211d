"""After a match: the replay, the expert's marks, and checking the deal."""
