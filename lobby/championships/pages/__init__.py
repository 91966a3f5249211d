"""The championships' pages."""
