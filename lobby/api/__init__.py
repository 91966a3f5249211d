"""The API of invitations, open tables and blocks."""
