import pytest

from ginclub.notices.tasks import send_due_mail
from tests.harness.players import make_player
from tests.moderation.complaints import finished_with_words


@pytest.fixture
def moderator(db):
    return make_player("moderator", is_moderator=True)


@pytest.fixture
def admin(db):
    return make_player("admin", is_admin=True)


@pytest.fixture
def match(clock, north, south):
    """Finished. South has been rude in it, and it is north who complains."""
    return finished_with_words(north, south)


@pytest.fixture
def mail(mailoutbox):
    """Runs the mail sweep, and gives what has gone out since the last call."""

    def sweep():
        send_due_mail()
        letters = list(mailoutbox)
        mailoutbox.clear()
        return letters

    return sweep
