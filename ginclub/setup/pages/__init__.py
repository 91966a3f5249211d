"""The set-up's three steps, which stay as the settings pages."""
