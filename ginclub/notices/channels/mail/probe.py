"""A test mail, which goes at once and past the outbox, with advice where it fails."""

import re
import socket
import ssl
from smtplib import SMTPAuthenticationError, SMTPNotSupportedError, SMTPServerDisconnected

from django.core.mail import get_connection
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.errors import Conflict
from ginclub.notices import faults
from ginclub.notices.channels.mail import MAIL, allowance, blocking, compose
from ginclub.notices.channels.mail.answers import Failure, Meaning, read_failure, shown
from ginclub.notices.channels.mail.transport import deliver, hang_up
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice
from ginclub.state.config import Config


def send_test(*, to: str, under: Config) -> str:
    """Returns the server's answer."""
    if under.GINCLUB_LOCAL_MAIL:
        raise Conflict("no_mail", _("Mail is not set up, so it reaches nobody."))
    lines = [_("This is a test. Mail like this will call the players to their turn.")]
    message = Message(_("The club’s mail works"), lines, "/", _("Open the club"))
    connection = None
    try:
        connection = get_connection(**under.mail_options)
        connection.open()
        answer = deliver(connection, compose.account_mail(to, message, under))
    except Exception as error:
        failure = read_failure(error, connection)
        said = _("The server’s answer: “%s”.") % failure.answer.rstrip(".")
        raise Conflict("not_sent", f"{_advice(error, failure)} {said}") from None
    finally:
        hang_up(connection)
    return shown(answer, connection).rstrip(".")


def _advice(error: Exception, failure: Failure) -> str:
    if isinstance(error, SMTPAuthenticationError):
        return _(
            "The login or the password was refused. A mailbox takes only an app password, "
            "and may need mail programs to be allowed in its settings."
        )
    if isinstance(error, socket.gaierror):
        return _("There is no server of that name. Check its spelling.")
    if isinstance(error, ssl.SSLCertVerificationError):
        return _("The server’s certificate is not valid for that name. Check the name.")
    # A port for SSL takes the connection, and then waits in silence for a handshake.
    if isinstance(error, ssl.SSLError | SMTPNotSupportedError | SMTPServerDisconnected):
        return _("The server does not work with this encryption or login. Check them and the port.")
    if re.match(r"40[13]\b", failure.answer):
        return _("The service refuses the key, or this sender. Check both on its site.")
    if re.match(r"530\b", failure.answer):
        return _("The server asks for encryption and a login. Give them.")
    match failure.meaning:
        case Meaning.UNREACHABLE:
            return _(
                "The server cannot be reached. Check its name and port. If they are right, ask "
                "your hosting to open that port, or use a mailing service, which needs none."
            )
        case Meaning.NO_SUCH_RECIPIENT:
            return _("The address for the test does not exist. Try another.")
        case Meaning.TEXT_REFUSED:
            return _(
                "The server refused the mail, perhaps as spam. Sign in to the mailbox, "
                "see that it is not blocked, and send a mail from it by hand."
            )
        case Meaning.REFUSED:
            return _("The server refused to send. Check that it lets you send from this address.")
    return _("The server is busy or at fault. Try again in a few minutes.")


def resume_mail() -> None:
    """After a test has gone through, nothing need wait any longer."""
    now = timezone.now()
    allowance.spend()
    blocking.end_the_wait()
    faults.update_state(MAIL, delivered_at=now, failed_at=None)
    waiting = Notice.objects.filter(channel=MAIL, claim="", meant_for__lte=now, due_at__gt=now)
    waiting.update(due_at=now)
