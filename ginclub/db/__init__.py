"""Opening the database, and what differs between SQLite and PostgreSQL."""
