from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from ginclub.accounts.caller import player_of
from ginclub.accounts.rights import check_admin

View = Callable[..., HttpResponse]


def for_admins(view: View) -> View:
    """The view is given the admin after the request."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        check_admin(player_of(request))
        return view(request, player_of(request), **arguments)

    return checked
