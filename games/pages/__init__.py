"""The table, the match summary and the pages around them."""
