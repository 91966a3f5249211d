"""Backups in the age format. The club keeps a key's public half, which can only lock."""

import re
from typing import IO

from django.core.management import CommandError

from ginclub.operations.backups.archive import Damaged

_BEGINNING = b"age-encryption.org/"
_PREFIX = "AGE-SECRET-KEY-1"


class WrongKey(CommandError):
    def __init__(self) -> None:
        super().__init__("The key does not open this backup. Nothing was changed.")


def new_key() -> tuple[str, str]:
    """The secret half, and the public one."""
    from pyrage import x25519

    key = x25519.Identity.generate()
    return str(key), str(key.to_public())


def as_printed(typed: str) -> str:
    """Past its prefix, a key has the digit 0 and never the letter O."""
    return "".join(typed.split()).upper().replace("O", "0")


def looks_like_a_key(text: str) -> bool:
    return _PREFIX in as_printed(text)


def read_key(text: str) -> str:
    """From a line typed off the paper, or from the text of a key's file."""
    from pyrage import IdentityError, x25519

    found = re.search(_PREFIX + r"\w{58}", as_printed(text))
    try:
        return str(x25519.Identity.from_str(found[0] if found else ""))
    except IdentityError:
        raise CommandError(
            f"The key is mistyped: it is {_PREFIX} and 58 more characters. Nothing was changed."
        ) from None


def is_encrypted(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(len(_BEGINNING)) == _BEGINNING


def encrypt(plain: IO[bytes], into: IO[bytes], *public_keys: str) -> None:
    from pyrage import EncryptError, RecipientError, encrypt_io, x25519

    plain.seek(0)
    try:
        encrypt_io(plain, into, [x25519.Recipient.from_str(key) for key in public_keys])
    except (EncryptError, RecipientError) as error:
        raise CommandError(f"The backup cannot be encrypted: {error}.") from error
    into.seek(0)


def decrypt(sealed: IO[bytes], into: IO[bytes], key: str) -> None:
    from pyrage import DecryptError, decrypt_io, x25519

    sealed.seek(0)
    try:
        decrypt_io(sealed, into, [x25519.Identity.from_str(key)])
    except (DecryptError, OSError) as error:
        if "No matching keys" in str(error):
            raise WrongKey from None
        raise Damaged(f"it cannot be decrypted ({error})") from None
