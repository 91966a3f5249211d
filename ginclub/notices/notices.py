from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.messages import Message, writer


@writer("notices.test")
def word_test(player: Player, facts: dict[str, Any]) -> Message:
    lines = [_("This is how the club will call you to the table.")]
    return Message(_("Push works"), lines, reverse("notice_settings"), "")
