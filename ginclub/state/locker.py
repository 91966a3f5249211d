"""Keeps a value for a short while, unreadable to all but whoever brings its key again.

The values hold players' words and sign-in cookies, and deleting an account cannot find them.
"""

import base64
import json
from typing import Any

from cryptography.fernet import Fernet
from django.core.cache import cache
from django.utils.crypto import salted_hmac


class Locker:
    def __init__(self, key: str | bytes) -> None:
        self._name = "locker:" + salted_hmac("locker name", key, algorithm="sha256").hexdigest()
        secret = salted_hmac("locker lock", key, algorithm="sha256").digest()
        self._lock = Fernet(base64.urlsafe_b64encode(secret))

    def _sealed(self, value: object) -> bytes:
        return self._lock.encrypt(json.dumps(value).encode())

    def put(self, value: object, *, seconds: int) -> None:
        cache.set(self._name, self._sealed(value), seconds)

    def put_if_empty(self, value: object, *, seconds: int) -> bool:
        """Of any number who try at once, in any process, one succeeds."""
        return cache.add(self._name, self._sealed(value), seconds)

    def get(self) -> Any:
        sealed = cache.get(self._name)
        return sealed and json.loads(self._lock.decrypt(sealed))

    def empty(self) -> None:
        cache.delete(self._name)
