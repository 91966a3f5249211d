"""The club's address, whom it believes about visitors, and who can open a trial's links."""

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured

from ginclub.operations.templatetags.reach import who_can_open


@pytest.mark.parametrize(
    "typed", ["gin.example.org", " Gin.Example.org. ", "https://gin.example.org/"]
)
def test_a_domain_implies_the_address(read_settings, typed):
    read = read_settings(GINCLUB_DOMAIN=typed)
    assert (read.GINCLUB_URL, read.SESSION_COOKIE_SECURE) == ("https://gin.example.org", True)


@pytest.mark.parametrize("url", ["https://other.example.org", "http://gin.example.org"])
def test_an_address_must_agree_with_the_domain(read_settings, url):
    with pytest.raises(ImproperlyConfigured, match="GINCLUB_URL must be unset, or https"):
        read_settings(GINCLUB_DOMAIN="gin.example.org", GINCLUB_URL=url)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("http://127.0.0.1:8000/i/a/", "only on this computer"),
        ("http://localhost:8000/i/a/", "only on this computer"),
        ("http://192.168.1.7:8000/i/a/", "only on the same network"),
        ("http://laptop.local:8000/i/a/", "only on the same network"),
    ],
)
def test_a_trial_says_who_can_open_a_link_and_a_public_club_need_not(settings, link, words):
    assert words in who_can_open(link)
    settings.GINCLUB_URL = "https://gin.example.org"
    assert not who_can_open(link)


@pytest.mark.once
def test_a_club_on_loopback_believes_a_proxy_there_with_no_setting(new_club):
    club = new_club(GINCLUB_URL="https://gin.example.org")
    plain = {"Host": "gin.example.org", "X-Forwarded-Proto": "http"}
    answer = requests.get(club.url, headers=plain, allow_redirects=False, timeout=30)
    assert answer.headers["Location"] == "https://gin.example.org/"
    assert "GINCLUB_PROXIES" not in club.log.read_text()
