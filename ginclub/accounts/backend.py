"""Signing in by password."""

from allauth.account.auth_backends import AuthenticationBackend

from ginclub.accounts.models import Player


class NameOrAddress(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> Player | None:
        # allauth asks with `iexact`, which on SQLite would tell Иван from иван.
        player: Player | None = self._check_password(Player.objects.named(username), password)
        return player
