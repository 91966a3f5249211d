"""Invitations, open tables, "my matches", profiles, the afterword and Authority."""
