"""Refusals. An action raises one; the API answers it as JSON, and a page shows its message."""

import logging

from django.utils.translation import gettext as _

from ginclub.db.trouble import is_disk_full

logger = logging.getLogger(__name__)


class ClubError(Exception):
    status = 400

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code)  # the message may name a card, and must stay out of the logs
        self.code = code
        self.message = message
        self.headers: dict[str, str] = {}


class Malformed(ClubError):
    status = 400


class Forbidden(ClubError):
    status = 403


class NotFound(ClubError):
    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__("not_found", message or _("There is nothing at this address."))


class Conflict(ClubError):
    status = 409


class TooLarge(ClubError):
    status = 413


class AgainstTheRules(ClubError):
    status = 422


class TooFast(ClubError):
    status = 429

    def __init__(self, message: str, *, wait: int) -> None:
        super().__init__("too_fast", message)
        self.headers["Retry-After"] = str(max(wait, 1))


class Unavailable(ClubError):
    status = 503


def database_trouble(error: BaseException) -> Unavailable:
    """For an error that `is_outage`."""
    logger.error("The database refused: %s", str(error).partition("\n")[0])
    if is_disk_full(error):
        message = _("The club's disk is full, so this was not saved. Try again later.")
        return Unavailable("disk_full", message)
    return Unavailable("unavailable", _("The club cannot reach its database. Try again shortly."))
