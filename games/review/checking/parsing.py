"""Reading JSON from a stranger's file, within limits, and saying where it breaks."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _

from games.rules.refusal import excerpt
from ginclub.errors import ClubError, Malformed, TooLarge

LONGEST = 8_000_000  # characters in a record; a match to 100 has about 30,000
DEEPEST = 64
PADDING = " \t\n\f\v\xa0\ufeff\x1a"

_NEXT_RECORD = re.compile(f"[{PADDING}]*(?={{)")


def parse(text: str) -> Iterator[Any]:
    """At least one value, or a `ClubError` in place of what cannot be read.

    Records may follow one another, as `cat` and `jq` leave them.
    """
    try:
        if "\0" in text or "\N{REPLACEMENT CHARACTER}" in text:
            raise Malformed("not_text", _("This is not text in UTF-8 or UTF-16."))
        if len(text) > LONGEST:
            message = _("A record may be at most %(limit)d million characters long.")
            raise TooLarge("too_large", message % {"limit": LONGEST // 1_000_000})
        text = text.strip(PADDING)
        value, end = _decode(text, 0)
        while end < len(text):
            gap = _NEXT_RECORD.match(text, end)
            if not gap or not isinstance(value, dict):
                raise _broken(text, end)
            yield value
            value, end = _decode(text, gap.end())
        yield value
    except ClubError as refused:
        yield refused


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise _broken(text, error.pos) from None
    except ValueError:
        raise Malformed("bad_json", _("A number here has thousands of digits.")) from None
    if _is_too_deep(value):
        raise _too_deep()
    return value, end


def _broken(text: str, place: int) -> ClubError:
    # Quoted rather than counted in lines, which would change with the way the file was saved.
    before = excerpt(" ".join(text[max(place - 1000, 0) : place].split())[-24:])
    if place >= len(text):
        message = _("The JSON is cut short after “%(text)s”.")
    elif before:
        message = _(
            "The JSON breaks after “%(text)s”. A file holds one record, or one on each line."
        )
    else:
        message = _("This is not JSON: a record begins with “{”.")
    return Malformed("bad_json", message % {"text": before})


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _depth in range(DEEPEST):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)


def _too_deep() -> ClubError:
    message = _("A record may be nested at most %(limit)d levels deep.")
    return Malformed("too_deep", message % {"limit": DEEPEST})
