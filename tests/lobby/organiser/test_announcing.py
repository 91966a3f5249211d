"""An announcement to many goes out in short steps."""

from collections import Counter
from unittest import mock

import pytest
from django.db import OperationalError

from ginclub.notices import outbox
from ginclub.notices.models import Notice
from lobby.organiser import announcements
from lobby.organiser.tasks import post_announcements
from tests.harness.players import make_player


@pytest.fixture
def readers(admin, monkeypatch):
    monkeypatch.setattr(announcements, "STEP", 2)
    return [admin, *(make_player(f"reader{n}") for n in range(5))]


def mails_waiting():
    return Counter(notice.player for notice in Notice.objects.filter(channel="mail"))


def test_stopped_halfway_it_still_tells_everyone_once(admin, readers):
    announcements.announce(admin=admin, text="Friday", notify=True)
    assert len(mails_waiting()) == 2
    post = outbox.post

    def post_and_die(*drafts):
        post(*drafts)
        if drafts[-1].player == readers[-1]:
            raise OperationalError

    with mock.patch.object(outbox, "post", post_and_die), pytest.raises(OperationalError):
        post_announcements()
    assert len(mails_waiting()) == 4
    announcements.announce(admin=admin, text="Pinned in its place")
    post_announcements()
    post_announcements()
    assert mails_waiting() == Counter(readers)


def test_taken_down_halfway_it_tells_nobody_more(admin, readers, sent):
    announcements.announce(admin=admin, text="A mistake", notify=True)
    announcements.unpin(admin=admin)
    post_announcements()
    assert len(mails_waiting()) == 2
    assert (sent(), mails_waiting()) == ([], {})
