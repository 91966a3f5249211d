"""The whole club in one file, which either database can write and any later release can read."""
