"""A complaint, laid out for the moderator who reads it."""

from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from django.utils.translation import pgettext

from games.models import ExtensionReason
from games.rules.entries import Action
from games.terms import Pace
from ginclub.accounts.models import Player
from moderation.cases.decisions import REVOKING, kudos_of_accused
from moderation.cases.evidence import ACCUSED, REPORTER, WAITING
from moderation.cases.queue import earlier_sanctions, other_complaints
from moderation.models import Complaint

Turn = dict[str, Any]  # as `evidence` stores it


@dataclass(frozen=True)
class Party:
    role: str
    player: Player | None
    turns: list[Turn]
    complaints: list[Complaint]

    @property
    def usual_seconds(self) -> float | None:
        return median(turn["seconds"] for turn in self.turns) if self.turns else None

    @property
    def longest_seconds(self) -> int | None:
        return max((turn["seconds"] for turn in self.turns), default=None)

    @property
    def missed(self) -> int:
        return sum(turn["by_clock"] for turn in self.turns)

    @property
    def upheld_against(self) -> int:
        """Not counting those overturned on appeal."""
        against = [complaint for complaint in self.complaints if complaint.accused == self.player]
        upheld = [complaint for complaint in against if complaint.status == Complaint.Status.UPHELD]
        return sum(
            not (hasattr(complaint, "sanction") and complaint.sanction.lifted_at)
            for complaint in upheld
        )


def remarks_on(turn: Turn) -> list[str]:
    """What is unusual about a turn."""
    labels: dict[str, str] = {
        Action.RESIGN: pgettext("a turn", "resigned"),
        Action.KNOCK: pgettext("a turn", "knock"),
        WAITING: pgettext("a turn", "still waiting at filing"),
        ExtensionReason.OUTAGE: pgettext("a turn", "the club was down"),
        ExtensionReason.GIFT: pgettext("a turn", "time given"),
        ExtensionReason.AWAY: pgettext("a turn", "away"),
        ExtensionReason.RECONNECT: pgettext("a turn", "reconnecting"),
    }
    missed = [pgettext("a turn", "time ran out")] if turn["by_clock"] else []
    return missed + [labels[key] for key in (turn["action"], *turn["extended"]) if key in labels]


def complaint_file(complaint: Complaint, judge: Player) -> dict[str, Any]:
    evidence = complaint.evidence or {}
    words, turns = (
        [item | {"at": datetime.fromisoformat(item["at"])} for item in evidence.get(part, [])]
        for part in ("words", "turns")
    )
    # A resignation can come at any moment, so its time says nothing of who resigned.
    timed = [turn for turn in turns if turn["action"] != Action.RESIGN]

    def party(role: str, player: Player | None) -> Party:
        own = [turn for turn in timed if turn["by"] == role]
        return Party(role, player, own, other_complaints(complaint, player, judge))

    kudos = kudos_of_accused(complaint)
    return {
        "complaint": complaint,
        "evidence": evidence,
        "pace": evidence and Pace(evidence["pace"]).label,
        "words": words,
        "parties": [party(REPORTER, complaint.reporter), party(ACCUSED, complaint.accused)],
        "turns": [(turn, remarks_on(turn)) for turn in reversed(turns)],
        "revokes": complaint.reason in REVOKING and kudos and kudos.carries_points,
        "direct": [
            one for one in earlier_sanctions(complaint.accused, judge) if not one.complaint_id
        ],
    }
