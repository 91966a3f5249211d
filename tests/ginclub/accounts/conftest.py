import pytest

from ginclub.notices.tasks import send_due_mail


@pytest.fixture
def mail(mailoutbox):
    """`mail(address)` empties the outbox, and gives all that this address has been sent."""

    def sent_to(address):
        send_due_mail()
        return [letter for letter in mailoutbox if letter.to == [address]]

    return sent_to
