from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.signals import audit_requested, hand_ended, match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, marked_as_program
from ginclub.sweeps import wake
from lobby.championships.actions import entering, results
from lobby.championships.actions.stages import SWEEP
from lobby.championships.overview import with_champions
from lobby.championships.shapes import ChampionshipSerializer


@receiver(hand_ended)
def record_score(match: Match, **kwargs: Any) -> None:
    if match.in_championship:
        results.record_score(match)


@receiver(match_ended)
def record_outcome(match: Match, **kwargs: Any) -> None:
    if match.in_championship:
        results.record_outcome(match)
        wake(SWEEP)


@receiver(marked_as_program)
def strike_off(player: Player, **kwargs: Any) -> None:
    entering.strike_off(program=player)


@receiver(audit_requested)
def audit(**kwargs: Any) -> list[str]:
    return list(results.differences())


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    entered = with_champions().filter(entrants__player=player)
    shape = ChampionshipSerializer(context={"viewer": player})
    return {"championships": map(shape.to_representation, entered.iterator())}
