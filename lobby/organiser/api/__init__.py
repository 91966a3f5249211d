"""The organiser's actions in the API."""
