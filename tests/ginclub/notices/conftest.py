import pytest

from ginclub.notices import batches
from ginclub.notices.mail import send_due_mail


@pytest.fixture(autouse=True)
def _nothing_in_quarantine():
    yield
    batches.quarantine._until.clear()


@pytest.fixture
def sent(mailoutbox):
    """Runs the mail sweep, and gives what has gone out since the last call."""

    def sweep():
        send_due_mail()
        mails = list(mailoutbox)
        mailoutbox.clear()
        return mails

    return sweep
