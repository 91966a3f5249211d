"""Joins each language's catalogs into the one file that Django reads."""

import os
from pathlib import Path

LOCALE = Path(__file__).parents[1] / "locale"


def compile_catalogs() -> None:
    """Does nothing where the file is fresh, or in an installed club, which has no sources."""
    for folder in LOCALE.iterdir():
        sources = sorted(folder.glob("*.po"))
        target = folder / "LC_MESSAGES" / "django.mo"
        built = target.stat().st_mtime if target.exists() else 0
        if any(source.stat().st_mtime > built for source in sources):
            _compile(folder.name, sources, target)


def _compile(language: str, sources: list[Path], target: Path) -> None:
    from babel.messages import Catalog, mofile, pofile

    joined = Catalog(language, fuzzy=False)
    for source in sources:
        with source.open("rb") as file:
            for message in pofile.read_po(file, language):
                if message.id and message.string:
                    joined.add(message.id, message.string, context=message.context)
    target.parent.mkdir(exist_ok=True)
    # Several processes may start at once, and none must read half a file.
    draft = target.with_name(f"{os.getpid()}.mo")
    with draft.open("wb") as file:
        mofile.write_mo(file, joined)
    draft.replace(target)
