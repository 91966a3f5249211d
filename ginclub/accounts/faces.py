"""A player's face: a picture in a colour, written as `queen-blue`."""

import re
import zlib

PICTURES = ("initials", "jack", "queen", "king")
COLOURS = ("red", "blue", "amber", "violet", "teal", "rose", "slate", "olive")
FACES = tuple(f"{picture}-{colour}" for picture in PICTURES for colour in COLOURS)
FACE_FIELDS = ("name", "face", "is_program")  # all that drawing a player reads


def face_of(name: str, chosen: str) -> str:
    """Until a player chooses, their initials in a colour that follows from their name."""
    picture = "initials" if name[:1].isalnum() else "jack"  # a guest has no name to speak of
    return chosen or f"{picture}-{COLOURS[zlib.crc32(name.encode()) % len(COLOURS)]}"


def initials(name: str) -> str:
    return "".join(word[:1] for word in re.split(r"[ _.]+", name)[:2]).upper()
