"""The owner's pages: the club, its mail and its backups."""
