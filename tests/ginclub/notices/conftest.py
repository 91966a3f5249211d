import pytest

from ginclub.notices import outbox
from ginclub.notices.messages import WRITERS, Message
from ginclub.notices.models import NoticeKind


@pytest.fixture
def tell(monkeypatch):
    """Posts a notice that is about nothing but its own words."""

    def write(player, facts):
        return Message(facts["subject"], facts["lines"], "/there/", "Go")

    def post(player, subject="News", *, kind=NoticeKind.RESULT, lines=("A line",), writer="test"):
        facts = {"subject": subject, "lines": lines}
        in_digest = kind == NoticeKind.TURN
        outbox.post(
            outbox.Draft(player=player, kind=kind, writer=writer, facts=facts, in_digest=in_digest)
        )

    monkeypatch.setitem(WRITERS, "test", write)
    return post
