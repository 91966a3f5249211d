"""Signing in by token."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request


class BearerAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        # A program may ask for a language; otherwise it gets its player's.
        if found and found[0].language and "Accept-Language" not in request.headers:
            translation.activate(found[0].language)
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would raise on bytes that are not UTF-8
            raise AuthenticationFailed(_("Invalid token."))
        return super().authenticate_credentials(token)
