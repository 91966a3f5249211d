from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.messages import Message, writer
from lobby.invitations.labels import terms_line
from lobby.invitations.lengths import USUAL_TERMS
from lobby.invitations.lists import open_tables
from lobby.pairing.wishes import may_be_paired, wish_of


@writer("pairing.question")
def word_question(player: Player, facts: dict[str, Any]) -> Message | None:
    if not (wish_of(player).is_unanswered and may_be_paired(player)):
        return None
    lines = [
        _("You have no match going, and the organiser asks whether you would like one."),
        _("Say yes once, and the club deals you a new match whenever you have room for one."),
        terms_line(USUAL_TERMS),
    ]
    subject = _("Shall the club find you a partner?")
    return Message(subject, lines, reverse("pairing"), _("Keep me playing"))


@writer("pairing.table")
def word_table(player: Player, facts: dict[str, Any]) -> Message | None:
    table = open_tables(player).filter(pk=facts["invitation"]).first()
    if table is None or not may_be_paired(player):
        return None
    return Message(
        _("%(name)s is new here, and waits for a partner") % {"name": table.host.name},
        [_("Nobody has sat down at their table yet. Will you?"), terms_line(table.terms)],
        table.get_absolute_url(),
        _("See the invitation"),
    )
