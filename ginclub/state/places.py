"""The kinds of page that update by themselves. An app registers its own in `live`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from ginclub.registry import Registry

# For each key, a short text that changes when its page should. Everyone admitted gets it.
Stamps: TypeAlias = Callable[[Collection[str]], Mapping[str, str]]
S = TypeVar("S", bound=Stamps)


@dataclass(frozen=True)
class Place:
    admits: Callable[[int, str], bool]  # given a player's id and a key
    stamps: Stamps
    on_leave: Callable[[int, str], None] | None


PLACES: Registry[Place] = Registry()


def place(
    name: str,
    *,
    admits: Callable[[int, str], bool],
    on_leave: Callable[[int, str], None] | None = None,
) -> Callable[[S], S]:
    def register(stamps: S) -> S:
        PLACES.add(name, Place(admits, stamps, on_leave))
        return stamps

    return register
