"""`ginclub install`: the club as a service of systemd."""
