"""Forms whose fields stand for variables."""
