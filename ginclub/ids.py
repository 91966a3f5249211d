"""Ids that cannot be guessed."""

import secrets
import string

LENGTH = 20  # 94 bits


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(LENGTH))
