"""Keys that other apps add to `GET players/{name}/`, from their `slots` modules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from rest_framework.fields import Field

from ginclub.registry import Registry

# Given the player and, as `viewer`, who asks: what the key's field is to serialize.
Value = Callable[..., Any]
V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class ProfileKey:
    field: Field
    value: Value


PROFILE_KEYS: Registry[ProfileKey] = Registry()


def profile_key(name: str, field: Field) -> Callable[[V], V]:
    """The field makes both the answer and the OpenAPI document."""

    def register(value: V) -> V:
        PROFILE_KEYS.add(name, ProfileKey(field, value))
        return value

    return register
