"""How the certificate is doing. It is kept in the database, for `doctor` and the next start."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from json import dumps, loads

from django.utils.translation import gettext as _

from ginclub.state import keys

NO_CERTIFICATE = "No new certificate."  # how the log begins a line of trouble, for `install`
_KEY = "certificate"


class Cause(StrEnum):
    NO_ADDRESS = "no_address"
    NO_ANSWER = "no_answer"
    ANOTHER_SERVER = "another_server"
    REFUSED = "refused"
    NO_AUTHORITY = "no_authority"
    DISK = "disk"
    OTHER = "other"


@dataclass
class Status:
    """Its moments are Unix times, and 0 is never."""

    domain: str
    authority: str
    expires_at: float = 0
    cause: str = ""
    detail: str = ""  # in the authority's or the system's own words
    failing_since: float = 0
    refused_at: list[float] = field(default_factory=list)
    held_until: float = 0  # by the authority's limits, which a restart obeys too
    mailed_at: float = 0

    @property
    def trouble(self) -> str:
        """One sentence that says what is wrong, or none."""
        sentences: dict[str, str] = {
            Cause.NO_ADDRESS: _(
                "The name %(domain)s points nowhere, so give it this server’s address "
                "in its DNS records (%(detail)s)."
            ),
            Cause.NO_ANSWER: _(
                "The authority cannot reach port 80 of %(domain)s, so the name does not point "
                "at this server or a firewall closes that port (%(detail)s)."
            ),
            Cause.ANOTHER_SERVER: _(
                "The name %(domain)s points at another server, so correct its A and AAAA records "
                "(%(detail)s)."
            ),
            Cause.REFUSED: _("The authority refuses a certificate for %(domain)s (%(detail)s)."),
            Cause.NO_AUTHORITY: _("The authority at %(authority)s cannot be reached (%(detail)s)."),
            Cause.DISK: _("The certificate cannot be written to the data folder (%(detail)s)."),
            Cause.OTHER: _("Asking for a certificate failed, and the log says where (%(detail)s)."),
        }
        return sentences[self.cause] % vars(self) if self.cause else ""

    def save(self) -> None:
        keys.write(_KEY, dumps(asdict(self)))


def stored_status() -> Status | None:
    stored = keys.read(_KEY)
    return Status(**loads(stored)) if stored else None


def forget_status() -> None:
    keys.forget(_KEY)
