"""Backups, metrics and logs."""

import re

from ginclub.settings.environment import between, checked

GINCLUB_BACKUPS_KEPT = between("GINCLUB_BACKUPS_KEPT", 0, 1000)
GINCLUB_BACKUP_URL = checked(
    "GINCLUB_BACKUP_URL",
    "a URL such as s3://KEY_ID:SECRET@BUCKET?endpoint=URL, with %2F for a key's /",
    re.compile(r"s3://[\w%.+=~-]+:[\w%.+=~-]+@[\w.-]+([/?]\S*)?", re.ASCII).fullmatch,
)
GINCLUB_BACKUP_KEY = checked(
    "GINCLUB_BACKUP_KEY",
    "the public half of an age key, which begins with age1",
    re.compile(r"age1[02-9ac-hj-np-z]{58}").fullmatch,
)

GINCLUB_METRICS_TOKEN = checked(
    "GINCLUB_METRICS_TOKEN", "one word of ASCII characters", re.compile("[!-~]+").fullmatch
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "ginclub.operations.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # a refused request is routine
}
