"""The club's public address."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from ginclub.settings.environment import checked, url_of, wrong

LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"
A_HOST_NAME = "a host name with no port or path, like gin.example.org"


def host_name(typed: str) -> str:
    """In lower case and punycode, even if pasted from a browser. Empty if it is no name."""
    name = re.sub(r"^https?://|\.?/?$", "", typed.strip().lower())
    with suppress(UnicodeError):
        name = name.encode("idna").decode()
        if re.fullmatch(r"([a-z0-9][a-z0-9-]*\.)*[a-z][a-z0-9-]*", name):
            return name
    return ""


def domain() -> str:
    return host_name(checked("GINCLUB_DOMAIN", A_HOST_NAME, host_name))


def public_url(domain: str) -> str:
    url = _origin(url_of("GINCLUB_URL", "https", "http", example="https://gin.example.org"))
    if domain and url and not re.fullmatch(rf"https://{re.escape(domain)}(:\d+)?", url):
        raise wrong("GINCLUB_URL", "unset, or https and the same host as the club's domain")
    return url or (domain and f"https://{domain}")


def _origin(url: str) -> str:
    """As browsers write it: lower case, punycode, and no port that goes without saying."""
    if not url:
        return ""
    parts = urlsplit(url.lower())
    with suppress(UnicodeError):
        host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
        host = host.encode("idna").decode()
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        if is_bare and re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d+)?", host):
            return f"{parts.scheme}://{host}"
    raise wrong("GINCLUB_URL", "a host with no path, like https://gin.example.org")
