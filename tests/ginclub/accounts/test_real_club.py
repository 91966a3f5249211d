import socket

import pytest
import requests

from tests.ginclub.accounts.visitors import PASSWORD, link_in
from tests.harness.programs import eventually

pytestmark = pytest.mark.once

_ASK_FOR_CODES = """
from django.test import Client
for _ in range(5):
    Client().post("/accounts/login/code/", {"email": "nobody@example.org"}, SERVER_NAME="localhost")
"""


def post(club, path, **form):
    with requests.Session() as browser:
        browser.trust_env = False
        token = browser.get(club.url + path, timeout=30).cookies["csrftoken"]
        return browser.post(club.url + path, form | {"csrfmiddlewaretoken": token}, timeout=30)


def test_a_silent_mail_server_holds_nobody_up_and_limits_span_processes(new_club, smtp):
    club = new_club(EMAIL_URL=smtp.url)
    smtp.stop()
    with socket.create_server(("127.0.0.1", smtp.port)) as silent:
        form = {"username": "Иван", "email": "ivan@example.org", "password1": PASSWORD}
        assert "Confirm ivan@example.org" in post(club, "/accounts/signup/", **form).text
        silent.settimeout(60)
        sender, _address = silent.accept()
        with sender, pytest.raises(BlockingIOError):
            sender.recv(1, socket.MSG_DONTWAIT)  # answered, with the mail still awaiting a greeting
    smtp.start()
    [letter, *_again] = eventually(lambda: smtp.to("ivan@example.org"), within=90, what="the mail")
    assert "confirm-email" in link_in(letter.get_body(["plain"]).get_content())

    club.shell(_ASK_FOR_CODES)
    refused = post(club, "/accounts/login/code/", email="nobody@example.org")
    assert "5 for one account" in refused.text
