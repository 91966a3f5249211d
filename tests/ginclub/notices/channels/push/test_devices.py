"""Subscribing. Nothing here is ever pushed to."""

import pytest
from django.test import Client
from django.urls import reverse

from ginclub.notices.channels.push.devices import MOST_DEVICES, is_push_service
from ginclub.notices.models import Device
from tests.harness.players import Api, pages, refusal
from tests.harness.push_service import Subscription

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36"


@pytest.fixture(autouse=True)
def _an_operators_own_service(settings):
    settings.GINCLUB_PUSH_HOSTS = ["push.example.org"]


def subscription(name="a"):
    return Subscription(f"https://push.example.org/{name}", "").as_json()


@pytest.mark.parametrize(
    "host",
    [
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "wns2-am3p.notify.windows.com",
        "web.push.apple.com",
        "PUSH.example.org:443",
    ],
)
def test_the_browsers_services_and_the_operators_are_known(host):
    assert is_push_service(f"https://{host}/send/a:b?token=c%2b")


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://push.example.org/a",
        "https://other.example.org/a",
        "https://push.example.org:8443/a",
        "https://push.example.org.other.example/a",
        "https://notpush.apple.com/a",
        "https://push.example.org@other.example/a",
        "https://other.example\\@push.example.org/a",
        "https://other.example\\.push.apple.com/a",
        "https://other.example#.push.apple.com/a",
        "https://push.example.org/a\n",
    ],
)
def test_no_other_endpoint_is_taken(endpoint):
    assert not is_push_service(endpoint)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"endpoint": "https://other.example/a"}, "bad_endpoint"),
        ({"keys": subscription()["keys"] | {"auth": "c2hvcnQ"}}, "bad_keys"),
        ({"keys": subscription()["keys"] | {"p256dh": "B" + "A" * 86}}, "bad_keys"),
        ({"keys": {"p256dh": "ключ", "auth": "!"}}, "bad_keys"),
        ({"keys": None}, "malformed"),
    ],
)
def test_a_bad_subscription_is_refused(north, change, code):
    assert refusal(Api(north).post("me/devices/", subscription() | change)) == (400, code)
    assert not Device.objects.exists()


def test_a_player_lists_and_removes_only_their_own_devices(north, south):
    api = Api(north, **{"User-Agent": ANDROID})
    device = api.post("me/devices/", subscription()).json()
    assert api.post("me/devices/", subscription()).json() == device
    assert (device["name"], device["service"]) == ("Chrome, Android", "push.example.org")
    assert api.get("me/devices/").json() == {"results": [device], "next": None}
    assert Api(south).request("DELETE", f"me/devices/{device['id']}/").status_code == 404
    assert api.request("DELETE", f"me/devices/{device['id']}/").status_code == 204
    assert not Device.objects.exists()


def test_a_browser_belongs_to_whoever_subscribed_it_last(north, south):
    for player in (north, south):
        Api(player).post("me/devices/", subscription())
    assert Device.objects.get().player == south


def test_past_the_limit_the_oldest_device_goes(north, clock):
    api = Api(north)
    for number in range(MOST_DEVICES + 1):
        api.post("me/devices/", subscription(number))
        clock.run(seconds=1)
    assert Device.objects.count() == MOST_DEVICES
    assert Device.objects.first().endpoint.endswith("/1")


def test_signing_out_removes_that_browsers_subscription_and_no_other(north):
    phone, laptop = pages(north), pages(north)
    phone.post("/api/v1/me/devices/", subscription("phone"), "application/json")
    laptop.post("/api/v1/me/devices/", subscription("laptop"), "application/json")
    phone.post(reverse("account_logout"))
    assert Device.objects.get().endpoint.endswith("laptop")


def test_a_browser_renews_its_subscription_unless_its_player_turned_it_off(north):
    def send(body):
        token = phone.get("/api/v1/push-key/").headers["X-CSRFToken"]
        headers = {"X-CSRFToken": token}
        return phone.post("/api/v1/me/devices/", body, "application/json", headers=headers)

    phone = Client(enforce_csrf_checks=True)
    phone.force_login(north)
    send(subscription("first"))
    Device.objects.update(gone=True)
    device = send(subscription("second") | {"renews": True}).json()
    assert list(Device.objects.values_list("endpoint", "gone")) == [
        (subscription("second")["endpoint"], False)
    ]
    Api(north).request("DELETE", f"me/devices/{device['id']}/")
    assert send(subscription("third") | {"renews": True}).status_code == 404
    assert not Device.objects.exists()
