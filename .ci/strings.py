"""Brings the catalogs up to date with the source or, with --check, says where they are not.

Each package, and each folder of templates, has a catalog in each folder of ginclub/locale/.
"""

import io
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "ginclub" / "locale"
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")
}
# The first prefix that fits a path names its catalog.
AREAS = {
    "ginclub/accounts": "accounts",
    "templates/account": "accounts",
    "templates/allauth": "accounts",
    "ginclub/notices/channels/mail/probe": "setup",
    "ginclub/notices": "notices",
    "games/learn": "learn",
    "games/review": "review",
    "games/coach": "coach",
    "lobby/afterword": "afterword",
    "lobby/pairing": "pairing",
    "lobby/news": "news",
    "lobby/talk": "talk",
    "ginclub/operations/https": "online",
    "ginclub/operations/templatetags": "online",
    "ginclub/operations/backups": "setup",
    "ginclub/operations/owner": "setup",
    "ginclub/setup": "setup",
    "ginclub/operations": "operations",
    "lobby/members": "members",
    "lobby/profiles": "profiles",
    "lobby/ratings": "ratings",
    "lobby/statistics": "statistics",
    "lobby/championships": "championships",
    "lobby/organiser": "organiser",
    "games/daily": "daily",
    "games/play/hints": "coach",
    "templates/learn/strategy": "coach",
    "games/pages": "table",
    "games/wording/labels": "table",
    "games/wording/narration": "table",
    "templates/games": "table",
    "lobby/api": "invitations",
    "lobby/invitations": "invitations",
    "lobby/notices": "invitations",
    "lobby/pages/forms": "invitations",
    "lobby/pages/invitation": "invitations",
    "lobby/pages/starting": "invitations",
    "templates/lobby/invitation": "invitations",
    "templates/lobby/new_match": "invitations",
    "ginclub": "site",
}


def area_of(path: Path) -> str:
    for prefix, area in AREAS.items():
        if path.as_posix().startswith(prefix):
            return area
    return path.parts[path.parts[0] == "templates"]


def sources() -> Iterator[tuple[Path, str]]:
    for package in ("ginclub", "games", "lobby", "moderation"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield path, path.read_text("utf-8")
    for path in sorted((ROOT / "templates").rglob("*.*")):
        # Python's tokenizer would trip over the markup's indentation.
        lines = templatize(path.read_text("utf-8")).splitlines()
        yield path, "\n".join(line.strip() for line in lines)


def wanted() -> dict[str, Catalog]:
    catalogs: dict[str, Catalog] = defaultdict(Catalog)
    for path, code in sources():
        for _, text, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
            catalogs[area_of(path.relative_to(ROOT))].add(text, context=context)
    return catalogs


def is_translated(message: Message) -> bool:
    forms = message.string if message.pluralizable else [message.string]
    return bool(forms) and all(forms) and not message.fuzzy


def stored(folder: Path) -> dict[str, Catalog]:
    paths = folder.glob("*.po")
    return {path.stem: read_po(io.BytesIO(path.read_bytes()), folder.name) for path in paths}


def faults(area: str, catalog: Catalog, old: dict[str, Catalog]) -> Iterator[str]:
    own = old.get(area, Catalog())
    for message in list(catalog)[1:]:
        found = own.get(message.id, message.context)
        if found is None or not is_translated(found):
            yield f"untranslated: {message.id!r}"
            continue
        yield from (f"{error}: {message.id!r}" for error in found.check(own))
        for name, other in old.items():
            twin = other.get(message.id, message.context)
            if twin and is_translated(twin) and twin.string != found.string:
                yield f"translated otherwise in {name}.po, so give it a context: {message.id!r}"
    for message in list(own)[1:]:
        if catalog.get(message.id, message.context) is None:
            yield f"no longer used: {message.id!r}"


def update(folder: Path, area: str, wanted: Catalog, old: dict[str, Catalog]) -> None:
    catalog = Catalog(folder.name)
    for original in list(wanted)[1:]:
        message = catalog.add(original.id, context=original.context)
        for source in (old.get(area, Catalog()), *old.values()):
            found = source.get(message.id, message.context)
            if found and is_translated(found):
                message.string = found.string
                break
    with (folder / f"{area}.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalog, width=0, no_location=True, omit_header=True, sort_output=True)


def main() -> int:
    catalogs = wanted()
    named = [name for name in sys.argv[1:] if name != "--check"]
    found: list[str] = []
    for folder in LOCALE.iterdir():
        old = stored(folder)
        areas = named or sorted({*catalogs, *old})
        if "--check" not in sys.argv:
            for area in areas:
                update(folder, area, catalogs[area], old)
            old = stored(folder)
        for area in areas:
            name = f"{folder.name}/{area}.po"
            found += (f"{name}: {fault}" for fault in faults(area, catalogs[area], old))
    print("\n".join(found) or "Every string is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
