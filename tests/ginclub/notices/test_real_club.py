"""A real server, its beat and an SMTP server."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import Smtp, eventually

ZONE = "Asia/Kathmandu"
NOBODY_WINS = "nobody wins|победителя нет"


def text_of(mail):
    return mail.get_body("plain").get_content()


def deadline_on_the_wall(seen):
    return f"{datetime.fromisoformat(seen['deadline']).astimezone(ZoneInfo(ZONE)):%H:%M}"


@pytest.mark.once
def test_mail_calls_each_turn_and_tells_both_of_a_missed_deadline(new_club, smtp):
    club = new_club(EMAIL_URL=smtp.url)
    pair = club.members("north", "south")
    match = sit_down(*pair)
    path, first, second = f"matches/{match['id']}/", pair[match["turn"]], pair[1 - match["turn"]]
    second.request("PATCH", "me/", {"language": "ru", "time_zone": ZONE})

    [call] = eventually(lambda: smtp.to(first.email), what="the first turn's mail")
    assert (call.recipients, call["Subject"]) == ([first.email], f"Your turn against {second.name}")

    played = take_turn(pair, match["id"])
    [call] = eventually(lambda: smtp.to(second.email), what="the second turn's mail")
    assert (call.recipients, call["Subject"]) == ([second.email], f"Ваш ход: вас ждёт {first.name}")
    # A machine under load may have had an outage in between.
    deadlines = {deadline_on_the_wall(seen) for seen in (played, second.get(path).json())}
    for part in ("plain", "html"):
        content = call.get_body(part).get_content()
        assert f"{club.url}/{path}" in content
        assert any(deadline in content for deadline in deadlines)

    club.stop()
    club.environment["GINCLUB_DAILY_SECONDS"] = "2"
    club.start()
    pair = first, second = club.members("east", "west")
    missed = sit_down(*pair)["id"]

    def results():
        mails = [(mail["To"], text_of(mail)) for mail in smtp.messages]
        return {to for to, text in mails if missed in text and re.search(NOBODY_WINS, text)}

    eventually(lambda: results() == {first.email, second.email}, within=90, what="the result")
    assert first.get(f"matches/{missed}/").json()["ended_by"] == "time"


class Stalling(Smtp):
    """Takes two mails, and leaves the third hanging."""

    stalled = False

    async def handle_DATA(self, server, session, envelope):
        if len(self.messages) == 2 and not self.stalled:
            self.stalled = True
            await asyncio.sleep(60)
            return "451 Too late"
        return await super().handle_DATA(server, session, envelope)


def test_everyone_who_waits_is_called_past_a_dead_mail_server_and_a_kill(new_club, request):
    smtp = Stalling()
    request.addfinalizer(smtp.stop)
    club = new_club(EMAIL_URL=smtp.url)
    members = club.members(*(f"player{number}" for number in range(12)))
    pairs = list(zip(members[::2], members[1::2], strict=True))
    matches = [sit_down(*pair) for pair in pairs]
    eventually(lambda: "mail server cannot be used" in club.log.read_text(), what="a failed send")
    for number in range(3):
        matches[number] = take_turn(pairs[number], matches[number]["id"])
    waiting = {pair[m["turn"]].email: m["id"] for pair, m in zip(pairs, matches, strict=True)}

    smtp.start()
    eventually(lambda: smtp.stalled, within=120, what="the middle of a batch")
    eventually(lambda: len(smtp.messages) == 5, what="the others to pass the one that hangs")
    unsent = "Notice.objects.filter(channel='mail', kind='turn').exclude(due_at=None).count()"
    count = f"from ginclub.notices.models import Notice; print({unsent})"
    eventually(lambda: club.shell(count).strip() == "1", what="the club to have noted them")
    club.stop()
    club.start()

    eventually(lambda: all(map(smtp.to, waiting)), within=120, what="everyone to be called")
    assert sorted(mail["To"] for mail in smtp.messages) == sorted(waiting)
    assert all(waiting[mail["To"]] in text_of(mail) for mail in smtp.messages)
