"""Costs, reasons and luck, as pure functions of what one seat saw."""
