"""Joins each language's catalogs into the one file that Django reads."""

import hashlib
import os
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "locale"


def compiled_folder(data: Path) -> Path:
    """A built package has compiled catalogs and no sources. A checkout's go to the data folder."""
    sources = b"".join(path.read_bytes() for path in sorted(SOURCES.glob("*/*.po")))
    return data / "catalogs" / hashlib.sha256(sources).hexdigest()[:8] if sources else SOURCES


def compile_catalogs(into: Path) -> None:
    """Those that are not there yet."""
    for folder in {path.parent for path in SOURCES.glob("*/*.po")}:
        target = into / folder.name / "LC_MESSAGES" / "django.mo"
        if not target.exists():
            _compile(folder, target)


def _compile(folder: Path, target: Path) -> None:
    from babel.messages import Catalog, mofile, pofile

    target.parent.mkdir(parents=True, exist_ok=True)
    joined = Catalog(folder.name, fuzzy=False)
    for source in sorted(folder.glob("*.po")):
        with source.open("rb") as file:
            for message in pofile.read_po(file, folder.name):
                if message.id and message.string:
                    joined.add(message.id, message.string, context=message.context)
    # Several processes may start at once, and none must read half a file.
    draft = target.with_name(f"{os.getpid()}.mo")
    with draft.open("wb") as file:
        mofile.write_mo(file, joined)
    draft.replace(target)
