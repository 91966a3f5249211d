"""Deleting an account, in steps so short that no move waits. Any of them may be done again."""

from django.db import transaction
from django.db.models import SET_NULL, ManyToOneRel, QuerySet

from ginclub.accounts.lookup import relations_to_players
from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from ginclub.sweeps import Quarantine

BATCH = 200

_quarantine = Quarantine("leaver")


def erase(**which: object) -> None:
    """Deletes the player whom this filter finds, if it still finds one."""
    found = Player.objects.filter(**which)
    # From this update on they are signed out everywhere, and `lock_players` refuses them.
    if (player := found.first()) and found.update(is_active=False):
        _finish(player)


def finish_interrupted() -> None:
    for player in Player.objects.filter(is_active=False).exclude(pk__in=_quarantine.ids()):
        with _quarantine.skip_on_error(player.pk):
            _finish(player)


def _finish(player: Player) -> None:
    player_leaving.send(None, player=player)
    # What is theirs goes before their seats are emptied, or a notice would find no seat.
    for relation in sorted(relations_to_players(), key=lambda one: one.on_delete is SET_NULL):
        _let_go(relation, player)
    with transaction.atomic():
        if locked := Player.objects.select_for_update().filter(pk=player.pk).first():
            locked.delete()


def _let_go(relation: ManyToOneRel, player: Player) -> None:
    """What deleting the player would do to these rows, a batch at a time."""
    rows: QuerySet = relation.field.model._base_manager.order_by("pk")
    ids = list(rows.filter(**{relation.field.name: player}).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = rows.filter(pk__in=ids[start : start + BATCH])
        with transaction.atomic():
            # In one order, or two partners who leave at once would each wait for the other.
            list(batch.select_for_update().values_list("pk"))
            if relation.on_delete is SET_NULL:
                batch.update(**{relation.field.name: None})
            else:
                batch.delete()
