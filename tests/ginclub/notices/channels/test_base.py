from typing import ClassVar

from ginclub.notices.channels.base import Channel, send_due
from ginclub.notices.models import Notice, NoticeKind
from tests.harness.players import Api, pages


class Pigeon(Channel):
    label = "By pigeon"
    flown: ClassVar = []

    def send(self, lease):
        while notices := lease.take():
            for notice in notices:
                if message := lease.write(notice, notice.player):
                    self.flown.append(message.subject)
                    lease.drop(notice)


def test_a_new_channel_is_a_class_and_one_line(north, settings, tell):
    settings.NOTICE_CHANNELS = settings.NOTICE_CHANNELS | {"pigeon": f"{__name__}.Pigeon"}
    assert "By pigeon" in pages(north).get("/settings/notices/").text
    chosen = Api(north).request("PATCH", "me/preferences/", {"kudos": ["mail"]}).json()
    assert chosen["result"] == ["mail", "push", "pigeon"]
    tell(north, "Wanted")
    tell(north, "Unwanted", kind=NoticeKind.KUDOS)
    send_due("pigeon")
    assert Pigeon.flown == ["Wanted"]
    assert not Notice.objects.filter(channel="pigeon").exists()
