"""The certificate authority, spoken to through certbot's ACME library."""

import re
import time
from contextlib import suppress
from typing import Any

import requests
from acme import challenges, client, crypto_util, errors, messages
from django.conf import settings
from josepy.errors import Error as JoseError
from josepy.jwa import ES256
from josepy.jwk import JWKEC

from ginclub import __version__
from ginclub.notices.channels.base import read_retry_after
from ginclub.operations.https.certificate import Certificate, account_key, new_key
from ginclub.operations.https.status import Cause

# For an authority that gives no renewal information, or gives none just now.
SHARE_OF_LIFE, ASK_AGAIN = 2 / 3, 6 * 3600
_FAILED_PROOFS = {
    "dns": Cause.NO_ADDRESS,
    "connection": Cause.NO_ANSWER,
    "unauthorized": Cause.ANOTHER_SERVER,
    "incorrectResponse": Cause.ANOTHER_SERVER,
    "tls": Cause.ANOTHER_SERVER,  # one that redirected the request
}


class NoCertificate(Exception):
    def __init__(self, cause: Cause, detail: object, retry_at: float = 0) -> None:
        self.cause, self.retry_at = cause, retry_at
        brief = re.sub(r"\.well-known/acme-challenge/[\w-]+", "…", str(detail))
        self.detail = " ".join(brief.split()).rstrip(".")[:400]


class Authority:
    def __init__(self) -> None:
        self.url: str = settings.GINCLUB_ACME_URL
        self.proofs: dict[str, str] = {}  # by the path at which port 80 is to answer with each
        self._retry_at = 0.0

    def issue(self, domain: str) -> bytes:
        """A new key and its chain."""
        self._retry_at = 0
        try:
            return self._order(domain)
        except errors.ValidationError as failed:
            tried = failed.failed_authzrs[0].body.challenges
            error = next(challenge.error for challenge in tried if challenge.error)
            cause, detail = _FAILED_PROOFS.get(error.code or "", Cause.REFUSED), error.detail
        except errors.IssuanceError as failed:
            cause, detail = Cause.REFUSED, failed.error.detail
        except messages.Error as error:
            is_passing = error.code in ("badNonce", "serverInternal")
            cause, detail = Cause.NO_AUTHORITY if is_passing else Cause.REFUSED, error.detail
        except errors.TimeoutError:
            cause, detail = Cause.REFUSED, "it did not decide in time"
        except (requests.RequestException, errors.Error, JoseError, KeyError) as error:
            cause, detail = Cause.NO_AUTHORITY, str(_first_cause(error))
        finally:
            self.proofs.clear()
        raise NoCertificate(cause, detail, self._retry_at)

    def renewal(self, certificate: Certificate) -> tuple[float, float]:
        """When to renew it, and when to ask that again."""
        due = certificate.expires_at - certificate.life * (1 - SHARE_OF_LIFE)
        with suppress(OSError, ValueError, errors.Error, JoseError):
            advised, ask_again = self._client().renewal_time(certificate.pem)
            within_reason = min(max(ask_again.timestamp() - time.time(), 60), 86400)  # RFC 9773
            return advised.timestamp() if advised else due, time.time() + within_reason
        return due, time.time() + ASK_AGAIN

    def _order(self, domain: str) -> bytes:
        acme, key = self._client(), new_key()
        terms = acme.directory.meta.terms_of_service or self.url
        print(f"Asking for a certificate for {domain}, and so accepting {terms}", flush=True)
        registration = messages.NewRegistration.from_data(terms_of_service_agreed=True)
        try:
            acme.new_account(registration)
        except errors.ConflictError as known:
            acme.net.account = messages.RegistrationResource(uri=known.location, body=registration)
        order = acme.new_order(crypto_util.make_csr(key, [domain]))
        for authorization in order.authorizations:
            for offer in authorization.body.challenges:
                is_wanted = authorization.body.status == messages.STATUS_PENDING
                if is_wanted and isinstance(offer.chall, challenges.HTTP01):
                    response, proof = offer.response_and_validation(acme.net.key)
                    self.proofs[offer.chall.path] = proof
                    acme.answer_challenge(offer, response)
        return key + str(acme.poll_and_finalize(order).fullchain_pem).encode()

    def _client(self) -> Any:
        network = client.ClientNetwork(
            JWKEC.load(account_key()),
            alg=ES256,
            verify_ssl=settings.GINCLUB_ACME_CA or True,
            user_agent=f"ginclub/{__version__}",
            timeout=20,
        )
        network.session.hooks["response"].append(self._note_retry_after)
        return client.ClientV2(client.ClientV2.get_directory(self.url, network), network)

    def _note_retry_after(self, response: requests.Response, **options: Any) -> None:
        """The library's errors leave the header out."""
        if not response.ok and (wait := read_retry_after(response.headers.get("Retry-After"))):
            self._retry_at = time.time() + wait.total_seconds()


def _first_cause(error: BaseException) -> BaseException:
    """Such as "Connection refused", which requests wraps in three errors of its own."""
    earlier = error.__cause__ or error.__context__
    return _first_cause(earlier) if earlier else error
