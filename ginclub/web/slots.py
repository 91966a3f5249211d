"""Named places on a page, which higher apps fill from their `slots` modules.

A view says what its page is about with `about`, and its template has `{% slot "NAME" %}`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.template import Context
from django.utils.safestring import SafeString

from ginclub.registry import Registry

# Given the request and the page's subject: the template's values, or None to show nothing.
Values = Callable[..., dict[str, Any] | None]
V = TypeVar("V", bound=Values)

_SUBJECT = "_subject"  # no template can read a name that begins so, and a match holds secrets


@dataclass(frozen=True)
class Part:
    template: str
    order: int
    values: Values


SLOTS: defaultdict[str, Registry[Part]] = defaultdict(Registry)


def part(slot: str, template: str, *, order: int = 50) -> Callable[[V], V]:
    def register(values: V) -> V:
        SLOTS[slot].add(template, Part(template, order, values))
        return values

    return register


def fixed_part(slot: str, template: str, *, order: int = 50) -> None:
    """A part that needs nothing but the page's own context, such as an app's links in the menu."""
    part(slot, template, order=order)(lambda request, **subject: {})


def about(**subject: object) -> dict[str, Any]:
    """For a page's context: the keyword arguments that its parts are called with."""
    return {_SUBJECT: subject}


def fill(context: Context, slot: str, **more: object) -> SafeString:
    """`more` adds to the page's subject, as in `{% slot "match.showdown" hand=3 %}`."""
    assert context.template
    html = SafeString()
    for one in sorted(SLOTS.get(slot, Registry()).values(), key=lambda one: one.order):
        values = one.values(context["request"], **(context.get(_SUBJECT) or {}), **more)
        if values is not None:
            with context.push(values):
                html += context.template.engine.get_template(one.template).render(context)
    return html
