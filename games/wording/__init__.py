"""Cards, plays and refusals in the reader's language."""
