"""The checks of a club's set-up, which `ginclub doctor` and the status page both show."""
