from typing import Any

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.messages import Message, writer
from ginclub.text.cleaning import paragraphs
from lobby.organiser.models import Announcement


@writer("organiser.announcement")
def word_announcement(player: Player, facts: dict[str, Any]) -> Message | None:
    announcement = Announcement.objects.filter(pk=facts["id"], is_withdrawn=False).first()
    if announcement is None:
        return None
    lines = paragraphs(announcement.text)
    return Message(_("News from the club"), lines, "/", _("Open the club"))
