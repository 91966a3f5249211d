"""Backups, metrics and logs."""

from ginclub.settings import environment

GINCLUB_BACKUPS_KEPT = environment.number("GINCLUB_BACKUPS_KEPT", 7, least=0, most=1000)

GINCLUB_METRICS_TOKEN = environment.text("GINCLUB_METRICS_TOKEN")
if not GINCLUB_METRICS_TOKEN.isascii() or len(GINCLUB_METRICS_TOKEN.split()) > 1:
    raise environment.wrong("GINCLUB_METRICS_TOKEN", "one word of ASCII characters")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "ginclub.operations.logs.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # a refused request is routine
}
