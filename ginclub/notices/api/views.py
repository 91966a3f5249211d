from django.conf import settings
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.api.lists import each, lists, page_of
from ginclub.api.parsing import read_body
from ginclub.notices.api.shapes import (
    DeviceSerializer,
    PreferencesSerializer,
    PushKeySerializer,
    SubscriptionSerializer,
)
from ginclub.notices.channels.mail import addresses
from ginclub.notices.channels.push import devices
from ginclub.notices.preferences import change_preferences, preferences_of


class Preferences(APIView):
    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """Which notices the caller gets, how and when."""
        return Response(PreferencesSerializer(preferences_of(player_of(request))).data)

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    def patch(self, request: Request) -> Response:
        """Change some preferences. Those left out stay as they are."""
        body = PreferencesSerializer(data=dict(request.data), partial=True)
        body.is_valid(raise_exception=True)
        change_preferences(player=player_of(request), changes=body.validated_data)
        return self.get(request)


class ResumeMail(APIView):
    @extend_schema(request=None, responses=PreferencesSerializer)
    def post(self, request: Request) -> Response:
        """Have mail sent again after a bounce or a spam complaint."""
        addresses.resume_mail(player=player_of(request))
        return Response(PreferencesSerializer(preferences_of(player_of(request))).data)


class Devices(APIView):
    @lists(DeviceSerializer, "me_devices_list")
    def get(self, request: Request) -> Response:
        """The browsers that get the caller's pushes, oldest first."""
        own = devices.devices_of(player_of(request))
        return page_of(request, own, each(DeviceSerializer))

    @extend_schema(request=SubscriptionSerializer, responses={201: DeviceSerializer})
    def post(self, request: Request) -> Response:
        """Subscribe a browser. The same endpoint again is the same device."""
        body = read_body(SubscriptionSerializer, request)
        player, user_agent = player_of(request), request.headers.get("User-Agent", "")
        new = {"player": player, "endpoint": body["endpoint"], "user_agent": user_agent}
        if body.get("renews"):
            old = devices.of_this_browser(request, player)
            device = devices.renew_device(old=old, **new, **body["keys"])
        else:
            device = devices.add_device(**new, **body["keys"])
        response = Response(DeviceSerializer(device).data, status=201)
        response.set_cookie(
            devices.COOKIE,
            device.pk,
            max_age=devices.COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


class OneDevice(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, device_id: str) -> Response:
        """Stop pushing to a device."""
        devices.remove_device(player=player_of(request), device_id=device_id)
        return Response(status=204)


class TestPush(APIView):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        """Send a test to all the caller's devices. 409 if there is none."""
        devices.send_test_push(player=player_of(request))
        return Response(status=202)


class PushKey(APIView):
    @extend_schema(responses=PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The club's public VAPID key, with which a browser subscribes."""
        from ginclub.notices.channels.push.webpush import public_key

        response = Response(PushKeySerializer({"key": public_key()}).data)
        if request.auth is None:  # a service worker has no page to read its session's token from
            response["X-CSRFToken"] = get_token(request)
        return response
