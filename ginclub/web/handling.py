"""What the server must know of a view before it runs it.

Like `csrf_exempt`, each decorator only sets an attribute. It also takes a class.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

V = TypeVar("V")

LARGEST_BODY = 256 * 1024
MONITORED = ("/healthz", "/metrics")  # they answer even while every other thread is held


def takes_moves(view: V) -> V:
    """No deadline passes while a POST to this view, which came in time, waits for its answer."""
    view.takes_moves = True  # type: ignore[attr-defined]
    return view


def runs_long(view: V) -> V:
    """For a file or another server: it has its own threads, takes a large body, and may stream."""
    view.runs_long = True  # type: ignore[attr-defined]
    return view


class Pool(Enum):
    """The threads that a view runs on."""

    PLAY = auto()
    LONG = auto()
    MONITORS = auto()


class Handling(NamedTuple):
    pool: Pool = Pool.PLAY
    largest_body: int = LARGEST_BODY
    takes_moves: bool = False


@lru_cache(256)
def handling_of(path: str) -> Handling:
    if path in MONITORED:
        return Handling(Pool.MONITORS)
    try:
        view = resolve(path).func
    except Resolver404:
        return Handling()
    view = getattr(view, "view_class", view)
    if hasattr(view, "runs_long"):
        return Handling(Pool.LONG, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return Handling(takes_moves=hasattr(view, "takes_moves"))
