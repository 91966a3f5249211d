"""Log lines that hold no token, card or player's words.

Those get into a log by a request's path or an exception's text, so both are left out. The route
and the traceback still say where to look.
"""

import logging
import traceback
from collections.abc import Iterator


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        if not record.exc_info or record.name.startswith("django.security"):
            return line
        return "\n".join([line, *_trace(record.exc_info[1])])


def _message(record: logging.LogRecord) -> str:
    if request := getattr(record, "request", None):
        found = getattr(request, "resolver_match", None)
        route = f"/{found.route}" if found else "a request"
        return f"Answered {getattr(record, 'status_code', 'an error')} to {route}"
    if record.name == "celery.app.trace" and (task := getattr(record, "data", None)):
        return f"Task {task['name']} {task.get('description', 'ran')}"
    message = record.getMessage()
    if record.exc_info and (error := record.exc_info[1]):
        message = message.replace(repr(error), type(error).__name__).partition("\n")[0]
        return message.replace(str(error), "…") if str(error) else message
    return message


def _trace(error: BaseException | None) -> Iterator[str]:
    """The error and then its causes, each with its frames."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield f"{'Caused by' if len(seen) > 1 else 'Traceback of'} {_name(error)}:"
        yield "".join(traceback.format_tb(error.__traceback__)).rstrip()
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _name(error: BaseException) -> str:
    # The system's own words, such as "No space left on device", quote nobody.
    cause = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    return f"{type(error).__module__}.{type(error).__qualname__}{cause}".removeprefix("builtins.")
