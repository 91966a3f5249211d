"""A push service on loopback, written from RFC 8291 and RFC 8292 with no Web Push library."""

import ipaddress
import json
import re
import secrets
import ssl
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from tests.harness.web_service import WebService

P256 = ec.SECP256R1()
CREATED = (201, {}, b"")


@dataclass
class Subscription:
    """One browser. `pushes` are the payloads that it was sent, each with its `headers`."""

    endpoint: str
    club_key: str
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(P256))
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    answer: tuple | None = CREATED
    pushes: list = field(default_factory=list)

    @property
    def point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def as_json(self):
        keys = {"p256dh": encode(self.point), "auth": encode(self.secret)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _public(sender))
        seed = _derive(shared, self.secret, b"WebPush: info\0" + self.point + sender, 32)
        key = _derive(seed, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(seed, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class PushService(WebService):
    def __init__(self, folder):
        super().__init__()
        self.certificate, key = _self_signed(folder)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, key)
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.subscriptions, self.faults = {}, []

    def subscribe(self, club_key):
        path = f"/push/{secrets.token_hex(8)}"
        self.subscriptions[path] = Subscription(f"https://{self.host}{path}", club_key)
        return self.subscriptions[path]

    def answer(self, request, body):
        try:
            subscription, headers = self.subscriptions[request.path], request.headers
            self._verify(headers["Authorization"], subscription.club_key)
            assert headers["Content-Encoding"] == "aes128gcm"
            assert int(headers["TTL"]) > 0
            assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
            assert len(headers["Topic"]) % 4 != 1
            assert len(body) <= 4096
            subscription.pushes.append(subscription.decrypt(body) | {"headers": headers})
        except Exception as fault:
            self.faults.append(fault)
            return 400, {}, b""
        return subscription.answer

    def _verify(self, authorization, club_key):
        token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", authorization).groups()
        assert key == club_key
        signed, _, signature = token.rpartition(".")
        r, s = int.from_bytes(decode(signature)[:32]), int.from_bytes(decode(signature)[32:])
        _public(decode(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert header["alg"] == "ES256"
        assert claims["aud"] == f"https://{self.host}"
        assert 0 < claims["exp"] - time.time() <= 86400
        assert re.fullmatch(r"https://[^/]+|mailto:.+@(?!localhost).+", claims["sub"])


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(P256, point)


def _derive(material, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(material)


def _self_signed(folder):
    key, name = ec.generate_private_key(P256), x509.Name.from_rfc4514_string("CN=push service")
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2100, 1, 1, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .sign(key, SHA256())
    )
    files = folder / "push.crt", folder / "push.key"
    files[0].write_bytes(certificate.public_bytes(Encoding.PEM))
    files[1].write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return map(str, files)
