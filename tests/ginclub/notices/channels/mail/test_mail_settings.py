import sys

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail.example.org", 25, False, False),
        ("smtp+tls://mail.example.org", 587, True, False),
        ("smtps://mail.example.org", 465, False, True),
        ("smtps://mail.example.org:587", 587, True, False),
    ],
)
def test_the_url_gives_the_port_and_the_kind_of_tls(read, url, port, starttls, tls):
    found = read(EMAIL_URL=url)
    assert found["EMAIL_PORT"] == port
    assert (found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (starttls, tls)


def test_a_password_may_hold_any_ascii_character(read):
    found = read(EMAIL_URL="smtp+tls://club%40example.org:p%2Fw@mail.example.org")
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("club@example.org", "p/w")


def test_a_provider_takes_only_settings(read):
    found = read(GINCLUB_MAIL_PROVIDER=" Postmark ", ANYMAIL_POSTMARK_SERVER_TOKEN="token")
    assert found["EMAIL_BACKEND"] == "anymail.backends.postmark.EmailBackend"
    assert found["ANYMAIL"] == {"POSTMARK_SERVER_TOKEN": "token", "REQUESTS_TIMEOUT": 30}


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("EMAIL_URL", "mail.example.org", "EMAIL_URL"),
        ("GINCLUB_MAIL_PROVIDER", "pigeon", "GINCLUB_MAIL_PROVIDER"),
        ("GINCLUB_MAIL_PROVIDER", "mailgun", "ANYMAIL_MAILGUN_API_KEY"),
        ("GINCLUB_MAIL_FROM", "club", "GINCLUB_MAIL_FROM"),
        ("GINCLUB_MAIL_FROM", "клуб@example.org", "GINCLUB_MAIL_FROM"),
        ("GINCLUB_MAIL_FROM", "club@example..org", "GINCLUB_MAIL_FROM"),
        ("EMAIL_URL", "smtp+tls://club:пароль@mail.example.org", "EMAIL_URL"),
        ("EMAIL_URL", "smtp+tls://club:%D0%BF@mail.example.org", "EMAIL_URL"),
        ("ANYMAIL_WEBHOOK_SECRET", "no colon", "ANYMAIL_WEBHOOK_SECRET"),
        ("ANYMAIL_REQUESTS_TIMEOUT", "soon", "ANYMAIL_REQUESTS_TIMEOUT"),
        ("GINCLUB_PUSH_HOSTS", "https://push.example.org/", "GINCLUB_PUSH_HOSTS"),
    ],
)
def test_a_wrong_setting_is_named(read, name, value, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        read(**{name: value})


def test_a_key_that_no_header_can_carry_is_named(read):
    with pytest.raises(ImproperlyConfigured, match="ANYMAIL_BREVO_API_KEY"):
        read(GINCLUB_MAIL_PROVIDER="brevo", ANYMAIL_BREVO_API_KEY="ключ")


@pytest.mark.parametrize(("provider", "package"), [("amazon_ses", "boto3"), ("resend", "svix")])
def test_a_providers_missing_package_is_named(read, monkeypatch, provider, package):
    monkeypatch.setitem(sys.modules, package, None)
    keys = {"ANYMAIL_RESEND_API_KEY": "key", "ANYMAIL_RESEND_SIGNING_SECRET": "secret"}
    with pytest.raises(ImproperlyConfigured, match=f"pip install {package}"):
        read(GINCLUB_MAIL_PROVIDER=provider, **keys)
