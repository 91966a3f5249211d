from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden, NotFound
from lobby.championships.models import Championship


def find_championship(championship_id: str, *, lock: bool = False) -> Championship:
    rows = Championship.objects.filter(pk=championship_id)
    championship = (rows.select_for_update(no_key=True) if lock else rows).first()
    if championship is None:
        raise NotFound(_("There is no championship at this address."))
    return championship


def check_organiser(player: Player) -> None:
    if not player.is_staff:
        raise Forbidden("not_an_admin", _("Only an admin can found or start a championship."))
