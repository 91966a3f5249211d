"""The table, the match card and the pages around them."""
