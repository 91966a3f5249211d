"""The mail channel."""

MAIL = "mail"
