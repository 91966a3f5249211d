"""Hosts, cookies and headers. A public https address turns on everything that needs one."""

import ipaddress

from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from ginclub.settings.club import GINCLUB_URL
from ginclub.settings.environment import checked

# Kept in the database, so that every machine and every restored backup has the same one.
SECRET_KEY = SimpleLazyObject(lambda: import_string("ginclub.state.keys.signing_key")())

# A trial answers to any address of this machine; the `guard` middleware refuses other names.
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
_host, _port = split_domain_port(GINCLUB_URL.partition("//")[2])
ALLOWED_HOSTS = [_host, *_LOOPBACK] if GINCLUB_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [GINCLUB_URL] if GINCLUB_URL else []
CSRF_FAILURE_VIEW = "ginclub.web.error_pages.csrf_failure"
GINCLUB_PROXIES = checked(
    "GINCLUB_PROXIES",
    "a list of IP addresses or networks",
    lambda proxies: all(map(ipaddress.ip_network, proxies)),
)

SECURE_SSL_REDIRECT = GINCLUB_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT
SECURE_HSTS_SECONDS = 365 * 86400 if SECURE_SSL_REDIRECT else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
if not SECURE_SSL_REDIRECT:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers ignore it on plain http, and say so
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains and
    "security.W021",  # preloading bind the operator's whole domain, which is not the club's to do
    "security.W009",  # the key is generated, and cannot be read before the first migration
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20  # for a view that `runs_long`; see `web.handling`
DATA_UPLOAD_MAX_NUMBER_FIELDS = 200
