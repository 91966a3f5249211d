"""What a cell of a list holds: a heading, a title, a name or an address."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

ADDRESS = re.compile(r'(?<![^\s,;:<(\["])(?:mailto:)?([^\s@,;:<>()\["]+@[^\s@,;<>()\]"]+)')
_PHONE = re.compile(r"(?<=[^\W\d]|\.)[\s,;:–—-]{1,3}\(?\+?\d(?:[ ()-]{0,2}\d){6,14}\)?$")
_BULLET = re.compile(r"^(\d+[.)]|[-•*]) ")
_WORD = re.compile(r"[^\W\d_]+")
_WORDS = {
    "name": pgettext_lazy(
        "headings", "name, names, full name, your name, player, player name, member, member name"
    ),
    "first": pgettext_lazy("headings", "first name, given name, forename, first"),
    "surname": pgettext_lazy("headings", "surname, last name, family name, last"),
    "email": pgettext_lazy("headings", "email, emails, email address, mail, mail address"),
    "other": pgettext_lazy("headings", "#, address, contacts, phone, timestamp, town, notes"),
    "in a name": pgettext_lazy("parts of headings", "name"),
    "in an email": pgettext_lazy("parts of headings", "mail, address, contact"),
    "title": pgettext_lazy("words of a list’s title", "list, club, roster"),
    "group": pgettext_lazy("words that are in no name", "members, players, group, team, juniors"),
    "total": pgettext_lazy("under a list", "total, totals, subtotal, grand total"),
    "none": pgettext_lazy("in place of an address", "none, no, n/a, not given, no email"),
}


@cache
def labels_of(*kinds: str) -> frozenset[str]:
    """In all the club's languages."""
    found = list[str]()
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            found += (word for kind in kinds for word in _WORDS[kind].split(","))
    return frozenset(map(label, found))


def label(cell: str) -> str:
    return re.sub(r"\(.*|[^\w#№]|_", "", cell.casefold())  # `E-mail (if any):` is `email`


def has_words(cell: str) -> bool:
    return bool(_WORD.search(cell)) and label(cell) not in labels_of("none")


def is_address(cell: str) -> bool:
    """Perhaps beside a phone number. Beside a word, it may be the end of a mistyped address."""
    return bool("@" in cell and ADDRESS.search(cell) and not _WORD.search(ADDRESS.sub("", cell)))


def is_phrase(cell: str) -> bool:
    """As "Monday evenings" is: only its first word has a capital, and its last is no "jr"."""
    first, *others = cell.partition("(")[0].split() or [""]
    return first.istitle() and " ".join(others).islower() and len(others[-1].strip(".")) > 2


def is_title(cell: str, *, is_on_top: bool) -> bool:
    words = _WORD.findall(cell)
    if labels_of("group").intersection(map(str.casefold, words)):
        return True
    if labels_of("title").intersection(map(str.casefold, words)):  # or a surname, as List is
        return is_on_top or any(map(str.islower, words))
    return is_on_top and (is_phrase(cell) or bool(re.search(r" 20\d\d", cell)))


def is_total(text: str) -> bool:
    words = _WORD.findall(text)
    return any(label("".join(words[:count])) in labels_of("total") for count in (1, 2))


def name_and_address(parts: list[str], email: str) -> tuple[str, str]:
    """From the cells that are to hold them."""
    name, email = "", email if "@" in email or has_words(email) else ""
    for part in parts:
        if name == part or f" {part} " not in f" {name} ":  # "Name" may hold the surname too
            name = _BULLET.sub("", f"{name} {part}".strip())
    if len(found := ADDRESS.findall(email or name)) == 1:
        if not email:  # typed into one cell, as in `Anna <anna@example.org>`
            name, email = ADDRESS.sub("", name).strip(' ,;:<>()[]"–—-'), found[0]
        elif is_address(email) or f"<{found[0]}>" in email:
            email = found[0]
    return _PHONE.sub("", name), email.rstrip(".")  # every member would see a phone in a name
