"""The club's members, and who may meet whom."""
