"""A complaint's way from filing to its decision."""
