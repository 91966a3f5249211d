"""How players do, kept as running totals."""
