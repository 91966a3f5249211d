"""A leaver's announcements and tickets go with their row."""

from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from lobby.organiser.api.shapes import AnnouncementSerializer, HelpGivenSerializer
from lobby.organiser.helping import help_given_to
from lobby.organiser.models import Announcement, ListedName


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    written = Announcement.objects.filter(author=player)
    listed = ListedName.objects.filter(player=player).first()
    return {
        "listed_as": listed and listed.name,
        "admin_help": HelpGivenSerializer(help_given_to(player), many=True).data,
        "announcements": AnnouncementSerializer(written, many=True).data,
    }
