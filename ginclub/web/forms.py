"""A form that carries out an action."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest

from ginclub.errors import ClubError


class ActionForm(forms.Form):
    """Its fields are the arguments of an action, whose refusal is shown beside what was typed."""

    def __init__(self, request: HttpRequest, initial: dict[str, Any] | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.status = 200
        self.result: Any = None  # what the action returned

    def carry_out(self, action: Callable[..., object], **arguments: Any) -> bool:
        if not self.is_valid():
            self.status = 400 if self.is_bound else 200
            return False
        try:
            self.result = action(**self.cleaned_data, **arguments)
        except ClubError as refused:
            self.add_error(None, refused.message)
            self.status = refused.status
        return not self.errors
