"""Backups, metrics and logs."""

import re

from ginclub.settings.environment import between, checked

GINCLUB_BACKUPS_KEPT = between("GINCLUB_BACKUPS_KEPT", 0, 1000)

GINCLUB_METRICS_TOKEN = checked(
    "GINCLUB_METRICS_TOKEN", "one word of ASCII characters", re.compile("[!-~]+").fullmatch
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "ginclub.operations.logs.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # a refused request is routine
}
