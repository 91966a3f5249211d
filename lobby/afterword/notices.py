from typing import Any

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.messages import Message, writer
from lobby.afterword.models import Kudos


@writer("afterword.kudos")
def word_kudos(player: Player, facts: dict[str, Any]) -> Message | None:
    """It never quotes the words: they may be unkind, and mail cannot be hidden afterwards."""
    kudos = Kudos.objects.waiting_for(player).filter(pk=facts["kudos"]).first()
    if kudos is None:
        return None
    subject = _("Warm words from %(name)s are waiting for you") % {"name": kudos.giver}
    lines = [_("They are on your match’s page, where only the two of you see them.")]
    return Message(subject, lines, kudos.match.get_absolute_url(), _("Read them"))
