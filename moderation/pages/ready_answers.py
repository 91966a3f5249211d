"""Answers that a moderator can pick, and then edit."""

from contextlib import nullcontext
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.models import Player
from moderation.models import Appeal, Complaint, Offence


@dataclass(frozen=True)
class ReadyAnswer:
    outcome: str
    label: str
    text: str


def _to_a_complaint(reason: str) -> list[ReadyAnswer]:
    upheld, dismissed = Complaint.Status.UPHELD, Complaint.Status.DISMISSED
    agreeing = ReadyAnswer(
        upheld,
        _("You are right"),
        _("Thank you for telling us. This was against the club’s code, and we are sorry for it."),
    )
    within_time = ReadyAnswer(
        dismissed,
        _("Within the limit"),
        _(
            "Thank you for writing. A player may use all the time of a turn, and we see no sign "
            "that this was meant to annoy you. The clock will settle any turn that is missed."
        ),
    )
    no_breach = ReadyAnswer(
        dismissed,
        _("No breach"),
        _(
            "Thank you for writing. We have read everything and found no breach of the club’s "
            "code. If you would rather not meet this player again, you can block them."
        ),
    )
    unproven = ReadyAnswer(
        dismissed,
        _("Too little to go on"),
        _(
            "Thank you for writing. What we can see is not enough to act on. "
            "If it happens again, please tell us."
        ),
    )
    return [agreeing, within_time if reason == Offence.STALLING else no_breach, unproven]


def _to_an_appeal() -> list[ReadyAnswer]:
    return [
        ReadyAnswer(
            Appeal.Status.GRANTED,
            _("We were wrong"),
            _("We have looked again, and you are right. The sanction is lifted. We are sorry."),
        ),
        ReadyAnswer(
            Appeal.Status.DENIED,
            _("It stands"),
            _("We have looked again, with your words in mind. The sanction stands."),
        ),
    ]


def ready_answers(case: Complaint | Appeal) -> list[ReadyAnswer]:
    """Labelled in the moderator's language, and written in that of the player who will read it."""

    def translated() -> list[ReadyAnswer]:
        return _to_an_appeal() if isinstance(case, Appeal) else _to_a_complaint(case.reason)

    reader: Player | None = case.sanction.player if isinstance(case, Appeal) else case.reporter
    with speaking_to(reader) if reader and reader.language else nullcontext():
        theirs = translated()
    return [
        ReadyAnswer(own.outcome, own.label, their.text)
        for own, their in zip(translated(), theirs, strict=True)
    ]
