"""The account's settings pages."""
