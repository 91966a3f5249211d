"""What `doctor` says of the certificate, and what the owner is mailed."""

import time
from datetime import UTC, datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from ginclub.notices.messages import Message
from ginclub.operations import owner
from ginclub.operations.checkup.findings import Finding, fault, ok
from ginclub.operations.https.status import Status, stored_status
from ginclub.text.times import date_and_time


def check_certificate() -> Finding:
    status = stored_status()
    if not status:
        return ok(_("The club has no domain set, so it keeps no certificate."))
    if status.cause:
        return fault(_standing(status), status.trouble, _("The club keeps trying."))
    if status.expires_at < time.time():
        return fault(_standing(status), _("The running club gets one by itself."))
    return ok(" ".join([_standing(status), _("It renews by itself.")]))


def warn_owners(status: Status) -> None:
    def words() -> Message:
        stakes = _("Without a certificate nobody can open the club. It keeps trying by itself.")
        lines = [_standing(status), status.trouble, stakes]
        subject = _("The club’s certificate is not renewing")
        return Message(subject, lines, reverse("status"), _("See how the club is doing"), lines[0])

    owner.tell_owner(words)


def _standing(status: Status) -> str:
    if not status.expires_at:
        return _("There is no certificate for %(domain)s yet.") % {"domain": status.domain}
    facts = {
        "domain": status.domain,
        "time": date_and_time(datetime.fromtimestamp(status.expires_at, UTC)),
    }
    if status.expires_at < time.time():
        return _("The certificate for %(domain)s ran out on %(time)s.") % facts
    return _("The certificate for %(domain)s is good until %(time)s.") % facts
