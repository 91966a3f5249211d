"""Starting, dealing and closing stages.

Each step is one transaction that first looks whether it is still to be done. So any of them may
run twice at once, or be killed.
"""

import random
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.log.history import own_plays
from games.play.moves import start_match
from ginclub.accounts.models import Player, new_secret
from ginclub.accounts.rights import check_admin, may_play
from ginclub.accounts.signals import admin_acted
from ginclub.errors import Conflict
from ginclub.state import presence
from ginclub.state.uptime import Uptime
from ginclub.sweeps import Quarantine, wake
from lobby.championships import notices
from lobby.championships.actions.founding import end
from lobby.championships.actions.lookup import find_championship
from lobby.championships.actions.results import adjudicate
from lobby.championships.models import (
    Championship,
    ChampionshipStatus,
    Group,
    Pairing,
    Participant,
    Stage,
    with_players,
)
from lobby.championships.rules.grouping import round_robin, spread
from lobby.championships.rules.outcomes import Ground, forfeit
from lobby.championships.rules.standings import had_walkover
from lobby.ratings.lookup import ratings_of

FEWEST_ENTRANTS = 3
DEALT_IN_A_REQUEST = 5  # groups; the sweep deals the rest
SWEEP = "lobby.championships.tasks.run_championships"

quarantine = Quarantine("championship", for_admins=True)
_chance = random.SystemRandom()


def advance_championships() -> None:
    due = Q(status=ChampionshipStatus.OPEN, starts_at__lte=timezone.now())
    live = Championship.objects.filter(due | Q(status=ChampionshipStatus.RUNNING))
    for pk, status in live.exclude(pk__in=quarantine.ids()).values_list("pk", "status"):
        with quarantine.skip_on_error(pk):
            if status == ChampionshipStatus.OPEN:
                _start(pk)
            else:
                _close_stage_if_over(pk)
            _deal(pk)


def start_now(*, championship_id: str, admin: Player) -> Championship:
    check_admin(admin)
    with transaction.atomic():
        championship = find_championship(championship_id, lock=True)
        if championship.ended_at:
            raise Conflict("ended", _("This championship is over."))
        if _start(championship_id, early=True):
            admin_acted.send(
                None, admin=admin, kind="championship_started", championship=championship
            )
            wake(SWEEP)
    _deal(championship_id, most=DEALT_IN_A_REQUEST)
    return find_championship(championship_id)


@transaction.atomic
def _start(championship_id: str, *, early: bool = False) -> bool:
    championship = find_championship(championship_id, lock=True)
    is_due = championship.starts_at is not None and championship.starts_at <= timezone.now()
    if championship.status != ChampionshipStatus.OPEN or not (is_due or early):
        return False
    entered = Player.objects.filter(pk__in=championship.entrants.values("player"))
    players = [player.pk for player in entered if may_play(player)]
    championship.starts_at = timezone.now()
    if len(players) < FEWEST_ENTRANTS:
        end(championship, ChampionshipStatus.CALLED_OFF)
    else:
        championship.status = ChampionshipStatus.RUNNING
        championship.save()
        _open_stage(championship, 1, players)
    return True


def _open_stage(championship: Championship, number: int, player_ids: list[int]) -> None:
    ratings, now = ratings_of(player_ids), timezone.now()
    best_first = sorted(player_ids, key=lambda pk: (-ratings[pk], _chance.random()))
    groups = spread(best_first, championship.group_size)
    stage = championship.stages.create(
        number=number,
        is_final=len(groups) == 1,
        started_at=now,
        ends_at=now + championship.stage_length,
    )
    Group.objects.bulk_create(Group(stage=stage, number=n + 1) for n in range(len(groups)))
    Participant.objects.bulk_create(
        Participant(group=group, player_id=player_id, lot=lot)
        for group, members in zip(stage.groups.all(), groups, strict=True)
        for lot, player_id in enumerate(_chance.sample(members, len(members)), 1)
    )
    presence.announce()


def _deal(championship_id: str, most: int | None = None) -> None:
    """A group at a time, so that moves elsewhere never wait for a whole stage."""
    waiting = Group.objects.filter(stage__championship=championship_id, is_dealt=False)
    for group_id in waiting.values_list("pk", flat=True)[:most]:
        _deal_group(championship_id, group_id)


@transaction.atomic
def _deal_group(championship_id: str, group_id: int) -> None:
    championship = find_championship(championship_id, lock=True)
    group = Group.objects.select_related("stage").get(pk=group_id)
    if group.is_dealt:
        return
    # Or one of them could leave, or be banned, and keep a match that was dealt meanwhile.
    players = Player.objects.filter(pk__in=group.participants.values("player")).order_by("pk")
    list(players.select_for_update(no_key=True).values_list("pk"))
    participants = list(group.participants.select_related("player").order_by("lot"))
    date = group.stage.date()
    pairings = [_pair(championship, date, *two) for two in round_robin(participants)]
    Pairing.objects.bulk_create(pairings)
    group.is_dealt, group.version = True, group.version + 1
    group.save()
    notices.post_stage(group.stage, participants)


def _pair(
    championship: Championship, date: datetime, host: Participant, guest: Participant
) -> Pairing:
    pairing = Pairing(group_id=host.group_id, host_lot=host.lot, guest_lot=guest.lot, score=[0, 0])
    terms = championship.terms
    if out := {seat for seat, participant in enumerate((host, guest)) if participant.is_out}:
        outcome = forfeit(Ground.NO_PLAY, out, terms.rules.target)
        pairing.ground, pairing.points, pairing.differences = outcome
        return pairing
    assert host.player
    assert guest.player
    pairing.match = start_match(
        host=host.player,
        guest=guest.player,
        terms=terms,
        secret=new_secret(),
        entropy=("", ""),
        in_championship=True,
        counts_until=date,
    )
    return pairing


def _close_stage_if_over(championship_id: str) -> None:
    stage = Stage.objects.filter(championship=championship_id, closed_at=None).first()
    if stage is None or stage.groups.filter(is_dealt=False).exists():
        return
    undecided = Pairing.objects.filter(group__stage=stage, ground="")
    # A match that ended past the date is still undecided if an outage has since moved the date.
    due = undecided if stage.is_past(Uptime()) else undecided.exclude(match__ended_at=None)
    for match_id in due.values_list("match", flat=True):
        adjudicate(match_id=match_id)
    if not undecided.exists():
        _close_stage(championship_id, stage.pk)


@transaction.atomic
def _close_stage(championship_id: str, stage_id: int) -> None:
    championship = find_championship(championship_id, lock=True)
    stage = Stage.objects.get(pk=stage_id)
    if stage.closed_at:
        return
    stage.ends_at, stage.closed_at = stage.date(), timezone.now()
    stage.save()
    played = _who_played(stage)
    groups = stage.groups.prefetch_related(with_players(), "pairings")
    winners = [winner for group in groups if (winner := _pick_winner(stage, group, played))]
    everyone = Participant.objects.filter(group__stage=stage)
    everyone.filter(pk__in=[winner.pk for winner in winners]).update(won_group=True)
    everyone.filter(player=None).update(withdrawn=True)
    if len(winners) > 1:
        notices.post_eliminations(everyone.filter(won_group=False, withdrawn=False))
        going_on = [winner.player_id for winner in winners if winner.player_id]
        _open_stage(championship, stage.number + 1, going_on)
    else:
        end(championship, ChampionshipStatus.FINISHED, winners[0] if winners and played else None)


def _who_played(stage: Stage) -> set[tuple[int, int]]:
    """By group and lot, all who made a play of their own by the date."""
    pairings = Pairing.objects.filter(group__stage=stage).order_by()
    played: set[tuple[int, int]] = set()
    for seat, lot in enumerate(("host_lot", "guest_lot")):
        plays = own_plays(seat).filter(match=OuterRef("match"), at__lte=stage.ends_at)
        played.update(pairings.filter(Exists(plays)).values_list("group", lot))
    return played


def _pick_winner(stage: Stage, group: Group, played: set[tuple[int, int]]) -> Participant | None:
    """The best who took part and may go on. Any above them who may not show as withdrawn."""
    for participant, standing in group.standings():
        player = participant.player
        # A suspension bars new matches, and the final leads to none.
        if not player or participant.is_out or not (stage.is_final or may_play(player)):
            participant.withdrawn = True
            participant.save(update_fields=["withdrawn"])
        elif (group.pk, standing.lot) in played or had_walkover(standing, group.outcomes()):
            return participant
    return None
