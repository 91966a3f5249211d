"""Running a club: backups, the doctor, the status page and metrics."""
