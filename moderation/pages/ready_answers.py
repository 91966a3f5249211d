"""Answers that a moderator can pick, and then edit."""

from contextlib import nullcontext
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from ginclub.accounts.locale import speaking_to
from moderation.models import Appeal, Complaint, Offence


class ReadyAnswer(NamedTuple):
    outcome: str
    label: Any
    text: Any


RIGHT = ReadyAnswer(
    Complaint.Status.UPHELD,
    _("You are right"),
    _("Thank you for telling us. This was against the club’s code, and we are sorry for it."),
)
WITHIN_TIME = ReadyAnswer(
    Complaint.Status.DISMISSED,
    _("Within the limit"),
    _(
        "Thank you for writing. A player may use all the time of a turn, and we see no sign "
        "that this was meant to annoy you. The clock will settle any turn that is missed."
    ),
)
NO_BREACH = ReadyAnswer(
    Complaint.Status.DISMISSED,
    _("No breach"),
    _(
        "Thank you for writing. We have read everything and found no breach of the club’s "
        "code. If you would rather not meet this player again, you can block them."
    ),
)
UNPROVEN = ReadyAnswer(
    Complaint.Status.DISMISSED,
    _("Too little to go on"),
    _(
        "Thank you for writing. What we can see is not enough to act on. "
        "If it happens again, please tell us."
    ),
)
LIFTED = ReadyAnswer(
    Appeal.Status.GRANTED,
    _("We were wrong"),
    _("We have looked again, and you are right. The sanction is lifted. We are sorry."),
)
STANDS = ReadyAnswer(
    Appeal.Status.DENIED,
    _("It stands"),
    _("We have looked again, with your words in mind. The sanction stands."),
)


def ready_answers(case: Complaint | Appeal) -> list[ReadyAnswer]:
    """Labelled in the moderator's language, and written in that of the player who will read it."""
    if isinstance(case, Complaint):
        dismissal = WITHIN_TIME if case.reason == Offence.STALLING else NO_BREACH
        reader, answers = case.reporter, [RIGHT, dismissal, UNPROVEN]
    else:
        reader, answers = case.sanction.player, [LIFTED, STANDS]
    with speaking_to(reader) if reader and reader.language else nullcontext():
        return [answer._replace(text=str(answer.text)) for answer in answers]
