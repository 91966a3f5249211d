from io import StringIO

from django.core.management import call_command

from ginclub.accounts.membership.changes import delete_account
from ginclub.operations.backups.restoring import restore_backup
from ginclub.operations.backups.taking import take_backup
from ginclub.state import uptime
from lobby.championships.actions.stages import advance_championships
from tests.ginclub.operations.lived_in import everything
from tests.lobby.championships.cup import Cup


def test_a_champion_and_a_nameless_rating_survive_a_restore(move_house, tmp_path):
    uptime.beat("web_at")
    cup = Cup(3, repeat=True)
    cup.resign_to_lower_numbers()
    advance_championships()
    delete_account(player=cup.players[2], typed_name="p2")
    before = everything()
    take_backup(path=tmp_path / "club.ginclub")

    move_house(migrated=True)
    restore_backup(path=tmp_path / "club.ginclub")

    assert everything() == before
    assert cup.read()["champion"] == "p0"
    call_command("audit", stdout=StringIO())
