"""Signing in by token."""

from typing import Any

from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from ginclub.accounts.locale import speak_to_caller
from ginclub.accounts.membership.visits import note_visit


class BearerAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found:
            note_visit(found[0])
            speak_to_caller(request, found[0])
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would raise on bytes that are not UTF-8
            raise AuthenticationFailed(_("Invalid token."))
        return super().authenticate_credentials(token)
