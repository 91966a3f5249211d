"""How fast a backlog of mail goes to a server that is slow to take each one."""

import asyncio
import time

from tests.benchmarks.speed.figures import Figure
from tests.harness.programs import Smtp, eventually

MAILS, SECONDS_EACH = 300, 0.1


class SlowSmtp(Smtp):
    def __init__(self):
        super().__init__()
        self.taken_at = []

    async def handle_DATA(self, server, session, envelope):
        await asyncio.sleep(SECONDS_EACH)
        self.taken_at.append(time.monotonic())
        return "250 OK"


def mail(new_stage):
    with SlowSmtp() as smtp:
        new_stage(EMAIL_URL=smtp.url).set("turns_waiting", MAILS)
        eventually(lambda: len(smtp.taken_at) >= MAILS, within=300, every=0.5, what="the mail")
    rate = MAILS / (smtp.taken_at[MAILS - 1] - smtp.taken_at[0] + SECONDS_EACH)
    name = "Mail, over one connection's limit of 10 a second"
    yield Figure(name, rate * SECONDS_EACH, f"{rate:.0f} a second", at_least=3)
