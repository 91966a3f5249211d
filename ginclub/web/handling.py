"""What the server must know of a view before it runs it. Each decorator also takes a class."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

V = TypeVar("V")


class Pool(Enum):
    """The threads that a view runs on."""

    PLAY = auto()
    LONG = auto()
    MONITORS = auto()


@dataclass(frozen=True)
class Handling:
    largest_body: int = 256 * 1024
    pool: Pool = Pool.PLAY
    takes_moves: bool = False


ORDINARY = Handling()


@lru_cache(256)
def handling_of(path: str) -> Handling:
    try:
        view = resolve(path).func
    except Resolver404:
        return ORDINARY
    return getattr(view, "handling", None) or _of(getattr(view, "view_class", None))


def takes_moves(view: V) -> V:
    """No turn expires while a POST to this view, which came in time, waits for its answer."""
    return _with(view, takes_moves=True)


def runs_long(view: V) -> V:
    """It runs on threads that take no moves, and its answer goes out as it is made."""
    return _with(view, pool=Pool.LONG)


def answers_monitors(view: V) -> V:
    """It answers even while every other thread is held."""
    return _with(view, pool=Pool.MONITORS)


def takes_up_to(*, mib: int) -> Callable[[V], V]:
    """A body larger than the ordinary, and at most DATA_UPLOAD_MAX_MEMORY_SIZE."""
    return lambda view: _with(view, largest_body=mib * 2**20)


def _of(view: Any) -> Handling:
    return getattr(view, "handling", ORDINARY)


def _with(view: V, **changes: Any) -> V:
    view.handling = replace(_of(view), **changes)  # type: ignore[attr-defined]
    return view
