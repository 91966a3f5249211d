from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ginclub.accounts.caller import player_of
from ginclub.api.lists import lists, page_of
from ginclub.api.parsing import read_body
from ginclub.notices.channels.mail import addresses
from ginclub.notices.channels.push import devices
from ginclub.notices.models import Device
from ginclub.notices.preferences import PreferencesSerializer, change_preferences, write_preferences


class SubscriptionKeysSerializer(serializers.Serializer):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class SubscriptionSerializer(serializers.Serializer):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = serializers.CharField(max_length=2000)
    keys = SubscriptionKeysSerializer()


class DeviceSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(allow_blank=True, help_text="Such as “Firefox, Android”")
    service = serializers.CharField(help_text="The host of its push service")
    added_at = serializers.DateTimeField()


class PushKeySerializer(serializers.Serializer):
    key = serializers.CharField(help_text="The `applicationServerKey`, in base64url")


class Preferences(APIView):
    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """Which notices the caller gets, how and when."""
        return Response(write_preferences(player_of(request)))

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
        return Response(write_preferences(player_of(request)))


class Devices(APIView):
    @lists(DeviceSerializer, "me_devices_list")
    def get(self, request: Request) -> Response:
        """The browsers that get the caller's pushes, oldest first."""
        own = Device.objects.filter(player=player_of(request))
        return page_of(request, own, lambda page: list(map(devices.write_device, page)))

    @extend_schema(request=SubscriptionSerializer, responses={201: DeviceSerializer})
    def post(self, request: Request) -> Response:
        """Subscribe a browser. The same endpoint again is the same device."""
        body = read_body(SubscriptionSerializer, request)
        device = devices.add_device(
            player=player_of(request),
            endpoint=body["endpoint"],
            user_agent=request.headers.get("User-Agent", ""),
            **body["keys"],
        )
        response = Response(devices.write_device(device), status=201)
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

        return Response({"key": public_key()})
