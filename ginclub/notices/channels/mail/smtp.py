"""Django's SMTP backend, taught what is special about the answer to a mail's text."""

import smtplib

from django.core.mail.backends import smtp

# A server may check the text for minutes, and has often taken the mail by then (RFC 5321, 4.5.3.2).
TEXT_TIMEOUT = 300


class TextRefused(smtplib.SMTPResponseException):
    """The server has read the mail, and will not take it."""


class TextUnanswered(smtplib.SMTPException):
    """The server has the mail, and has not said whether it takes it."""


class _Smtp(smtplib.SMTP):
    _is_at_text = False
    answer_to_text = ""

    def getreply(self) -> tuple[int, bytes]:
        after_text, self._is_at_text = self._is_at_text, False
        if self.sock:
            self.sock.settimeout(TEXT_TIMEOUT if after_text else self.timeout)
        try:
            code, answer = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            raise TextUnanswered(str(error)) if after_text else error from None
        if self.sock:
            self.sock.settimeout(self.timeout)
        if after_text and code >= 500:
            raise TextRefused(code, answer)
        if after_text:
            self.answer_to_text = f"{code} {answer.decode(errors='replace')}"
        self._is_at_text = code == 354
        return code, answer


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
