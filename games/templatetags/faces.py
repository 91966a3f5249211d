"""Drawing faces."""

from typing import Protocol

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from ginclub.accounts.faces import face_of, initials

register = template.Library()


class Someone(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def face(self) -> str: ...


@register.simple_tag(name="face")
def draw_face(who: Someone | str | None, size: str = "", chosen: str = "") -> str:
    """Of a player, of a club player given by its level, or of nobody. A name goes beside it."""
    if not who:
        return _drawn(f"tint-slate {size}", f"{static('img/faces.svg')}#nobody")
    if isinstance(who, str):
        return _drawn(f"machine {size}", f"{static('img/faces.svg')}#{who}")
    picture, colour = face_of(who.name, chosen or who.face).split("-")
    if getattr(who, "is_program", False):
        return _drawn(f"machine tint-{colour} {size}", f"{static('img/faces.svg')}#program")
    if picture == "initials":
        markup = '<span class="face tint-{} {}" data-initials="{}" aria-hidden="true"></span>'
        return format_html(markup, colour, size, initials(who.name))
    court = f"{static('games/cards/courts.svg')}#{picture[0].upper()}"
    return _drawn(f"tint-{colour} {size}", court, box="-4 -3 68 68", width=60, height=76)


def _drawn(
    classes: str, art: str, box: str = "0 0 48 48", width: int = 48, height: int = 48
) -> str:
    return format_html(
        '<span class="face drawn {}" aria-hidden="true">'
        '<svg viewBox="{}"><use href="{}" width="{}" height="{}"/></svg></span>',
        *(classes, box, art, width, height),
    )
