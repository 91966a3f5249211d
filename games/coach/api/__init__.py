"""The coach in the API."""
