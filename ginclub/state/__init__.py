"""What the club's processes share through the database."""
