"""A complaint's or an appeal's way from filing to its decision."""
