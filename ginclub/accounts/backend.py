"""Signing in by password."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses


class NameOrAddress(ModelBackend):
    """allauth's own would tell Иван from иван on SQLite, and try every claim to an address."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> Player | None:
        if address := credentials.get("email"):
            for player in addresses.reachable_at(addresses.canonical(address)):
                if player.check_password(password or ""):
                    return player
        found = super().authenticate(request, username or "", password)
        return found if isinstance(found, Player) else None
