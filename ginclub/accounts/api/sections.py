"""The keys that higher apps add to `me/`, from their `receivers`."""

from collections.abc import Callable
from dataclasses import dataclass

from rest_framework.serializers import Serializer

from ginclub.accounts.models import Player
from ginclub.registry import Registry


@dataclass(frozen=True)
class Section:
    shape: type[Serializer]
    read: Callable[[Player], object]  # what `shape` is given
    changes: type[Serializer]  # the section in the body of a PATCH
    change: Callable[..., None]  # called with `player` and `changes`

    def field(self) -> Serializer:
        field = self.shape()
        field.get_attribute = self.read  # type: ignore[assignment, method-assign]
        return field


ME_SECTIONS = Registry[Section]()
