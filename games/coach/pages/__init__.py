"""The coach on the pages."""
