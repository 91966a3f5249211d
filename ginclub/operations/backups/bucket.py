"""A folder in an S3-compatible bucket: s3://KEY_ID:SECRET@BUCKET/FOLDER?endpoint=URL&region=NAME"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from io import BytesIO
from typing import IO, TYPE_CHECKING, Self
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.core.management import CommandError
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from obstore.store import S3Store

RETRIES = 2
_ENDPOINT = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[\w./-]*)?", re.ASCII | re.I)

# Storages agree on these codes, and the first that fits an answer gives the advice.
_ADVICE = {
    "NoSuchBucket": _("There is no bucket of that name. Create it, or correct the name."),
    "InvalidAccessKeyId": _("The storage does not know this key ID. Copy it again."),
    "SignatureDoesNotMatch": _("The secret key does not fit the key ID. Copy both again."),
    "Redirect|AuthorizationHeaderMalformed|InvalidRegion": _(
        "The bucket is in another region. Copy its endpoint and region from its page."
    ),
    "RequestTimeTooSkewed": _("This server’s clock is wrong, so the storage does not believe it."),
    r"AccessDenied|\b40[13]\b": _(
        "The storage refuses this key. Let it list, read, write and delete in the bucket."
    ),
    "error sending request|(?i:<!doctype|<html)": _(
        "The storage cannot be reached. Check the endpoint."
    ),
}


def advice_on(answer: str) -> str:
    fitting = (advice for code, advice in _ADVICE.items() if re.search(code, answer))
    return str(next(fitting, ""))


class BucketFailed(CommandError):
    def __init__(self, answer: str) -> None:
        super().__init__(f"The bucket cannot be used ({answer}). {advice_on(answer)}".strip())
        self.answer = answer


@dataclass(frozen=True, kw_only=True)
class Bucket:
    name: str
    folder: str = ""
    endpoint: str = ""  # Amazon's, if there is none
    region: str = ""
    key_id: str = ""
    secret: str = field(default="", repr=False)

    @classmethod
    def at(cls, url: str) -> Self:
        parts = urlsplit(url)
        options = dict(parse_qsl(parts.query))
        return cls(
            name=parts.netloc.rpartition("@")[2],
            folder=unquote(parts.path).strip("/"),
            endpoint=options.get("endpoint", "").rstrip("/"),
            region=options.get("region", ""),
            key_id=unquote(parts.username or ""),
            secret=unquote(parts.password or ""),
        )

    @property
    def url(self) -> str:
        login = ":".join(quote(part, safe="") for part in (self.key_id, self.secret) if part)
        options = {"endpoint": self.endpoint, "region": self.region}
        query = urlencode({name: text for name, text in options.items() if text}, safe=":/")
        path = f"{self.name}/{quote(self.folder)}".rstrip("/")
        return f"s3://{login}{'@' if login else ''}{path}{'?' if query else ''}{query}"

    @property
    def address(self) -> str:
        """Fit to be shown."""
        return replace(self, key_id="", secret="").url

    def probe(self) -> None:
        """Does all that a night's backup needs, with a small file."""
        self.upload("ginclub-test", BytesIO(b"test"))
        self.download("ginclub-test", BytesIO())
        self.names()
        self.delete("ginclub-test")

    def names(self) -> list[str]:
        with self._store() as store:
            return sorted(found["path"] for found in store.list_with_delimiter()["objects"])

    def folders(self) -> list[str]:
        with self._store() as store:
            return sorted(store.list_with_delimiter()["common_prefixes"])

    def upload(self, name: str, file: IO[bytes]) -> None:
        with self._store() as store:
            store.put(name, file, max_concurrency=2)

    def download(self, name: str, into: IO[bytes]) -> None:
        with self._store() as store:
            for chunk in store.get(name).stream(2**20):
                into.write(chunk)

    def delete(self, name: str) -> None:
        with self._store() as store:
            store.delete(name)

    @contextmanager
    def _store(self) -> Iterator["S3Store"]:
        from obstore.exceptions import BaseError
        from obstore.store import S3Store

        if not (self.key_id and self.secret):  # or the client would ask the machine's cloud for one
            raise BucketFailed("its address lacks the key ID or the secret key")
        endpoint = self.endpoint.strip()
        region = self.region.strip() or _region_of(endpoint)
        endpoint = endpoint or f"s3.{region}.amazonaws.com"
        endpoint = endpoint if "://" in endpoint else f"https://{endpoint}"
        if not _ENDPOINT.fullmatch(endpoint):  # the client would panic
            raise BucketFailed("its endpoint is not a web address")
        try:
            yield S3Store(
                self.name,
                prefix=self.folder or None,
                endpoint=endpoint,
                region=region,
                access_key_id=self.key_id,
                secret_access_key=self.secret,
                disable_bulk_delete=True,  # which not every storage has
                client_options={"allow_http": True, "read_timeout": "30s", "timeout": "1h"},
                retry_config={"max_retries": RETRIES, "retry_timeout": timedelta(seconds=20)},
            )
        except (BaseError, FileNotFoundError, ValueError) as error:
            raise BucketFailed(_gist(str(error))) from None


def _region_of(endpoint: str) -> str:
    if endpoint.endswith("yandexcloud.net"):
        return "ru-central1"
    named = re.search(r"//s3\.([a-z]+-[a-z0-9-]+)\.[^.]+\.", endpoint)
    return named[1] if named else "us-east-1"


def _gist(error: str) -> str:
    """The rest of a storage's answer may quote the request, and its key ID."""
    said = re.findall(r"<(?:Code|Message)>([^<]*)", error.partition("Debug source")[0])
    line = ": ".join(said) or error.partition("\n")[0].rpartition(" - ")[2]
    return " ".join(line.split()).rstrip(".")[:300]
