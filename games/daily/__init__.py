"""The deal of the day: one match to 1 against the expert, with the same cards for everyone."""
