"""Who has come, and what follows from it for any page."""

from urllib.parse import unquote

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from ginclub.accounts.caller import GUEST, guest_of
from ginclub.accounts.locale import known_zones, speak_to_caller
from ginclub.accounts.membership.visits import note_visit
from ginclub.accounts.models import Player
from ginclub.accounts.signin import sessions
from ginclub.db.trouble import is_outage
from ginclub.errors import database_trouble
from ginclub.state.config import config
from ginclub.web.error_pages import explain, is_api


class PlayerMiddleware(MiddlewareMixin):
    """Speaks a player's language, keeps them signed in, and keeps a guest to the guests' pages."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            player = request.user if isinstance(request.user, Player) else None
        except Error as error:
            if not is_outage(error):
                raise
            return explain(request, database_trouble(error))
        has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
        if config.LANGUAGE_CODE != settings.LANGUAGE_CODE and not has_chosen:
            # Django falls back on the setting, and knows nothing of the owner's choice.
            translation.activate(config.LANGUAGE_CODE)
            speak_to_caller(request, None)
        zone = unquote(request.COOKIES.get("zone", ""))
        zone = zone if zone and zone in known_zones() else ""
        if player:
            note_visit(player, language=translation.get_language(), time_zone=zone)
            translation.activate(player.spoken_language)
            zone = player.time_zone
            if player.is_guest:
                request.META[GUEST] = player
            elif request.method == "GET":
                sessions.renew(request.session)
        if is_api(request):
            speak_to_caller(request, player)
            zone = "UTC"  # serializers write times in the active zone
        timezone.activate(zone or "UTC")
        return None

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> None:
        if guest_of(request) and not hasattr(view, "open_to_guests"):
            request.user = AnonymousUser()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.is_empty():
            # Django would erase the dead cookie, and the browser may hold a new one by now.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        if guest_of(request):  # who most likely has no account to sign in to
            for header in ("Location", "HX-Redirect"):
                path, mark, query = response.get(header, "").partition("?")
                if path == reverse("account_login"):
                    response[header] = reverse("account_signup") + mark + query
        return response
