"""Settings and URLs for a club with bugs, whose exceptions quote what must not be logged."""
