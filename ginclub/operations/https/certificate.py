"""The certificate and the account's key, as files in the data folder."""

import os
import ssl
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.conf import settings


class Certificate:
    """Its file has a line that names the authority, then the key, then the chain."""

    def __init__(self, file: Path) -> None:
        self.pem = file.read_bytes()
        self.authority = self.pem.partition(b"\n")[0].decode()
        leaf = x509.load_pem_x509_certificate(self.pem)
        self.expires_at = leaf.not_valid_after_utc.timestamp()
        self.life = self.expires_at - leaf.not_valid_before_utc.timestamp()
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.load_cert_chain(file)


def stored_certificate(domain: str) -> Certificate | None:
    """None also for a damaged file, which the next certificate replaces."""
    with suppress(OSError, ValueError):
        return Certificate(_folder() / f"{domain}.pem")
    return None


def store_certificate(domain: str, authority: str, key_and_chain: bytes) -> Certificate:
    file = _folder() / f"{domain}.pem"
    _write(file, f"{authority}\n".encode() + key_and_chain)
    return Certificate(file)


def account_key() -> bytes:
    file = _folder() / "account.key"
    if not file.exists():
        _write(file, new_key())
    return file.read_bytes()


def new_key() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def _folder() -> Path:
    return settings.GINCLUB_DATA / "certificates"


def _write(file: Path, content: bytes) -> None:
    """Whole or not at all."""
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(".part")
    with draft.open("wb") as opened:
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())
    draft.replace(file)
