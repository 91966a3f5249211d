"""The account's settings pages, and what follows for any page from who has come."""
