"""Adding matches to the totals: as they are played, or all over again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db.models import F

from games.rules.position import Position
from games.rules.score import Line
from games.rules.snapshot import read_position
from ginclub.db.batches import in_batches
from lobby.statistics.counting import count_hand, count_result, count_turns

MODELS = ("Scorecard", "HeadToHead")


class Row(NamedTuple):
    model: str
    key: tuple[tuple[str, Any], ...]


class Totals:
    """What some hands and matches add to each row.

    A migration gives it its own `apps`, so it reads a match's columns and none of its methods.
    """

    def __init__(self, apps: Apps = current_apps) -> None:
        self.apps = apps
        self.rows: defaultdict[Row, Counter[str]] = defaultdict(Counter)

    def add_hands(self, match: Any, lines: Iterable[Line]) -> None:
        for line in () if match.club_player else lines:
            for seat, player_id in enumerate((match.host_id, match.guest_id)):
                self._add_to_scorecards(player_id, count_hand(line, seat))

    def add_ending(self, match: Any, position: Position) -> None:
        players = (match.host_id, match.guest_id)
        for seat, player_id in enumerate(players):
            result, opponent_id = count_result(position, seat), players[1 - seat]
            if not match.club_player:
                self._add_to_scorecards(player_id, result + count_turns(position, seat))
            is_deal_of_the_day = match.closes_at is not None
            if player_id and (opponent_id or match.club_player) and not is_deal_of_the_day:
                against = {"opponent_id": opponent_id, "club_player": match.club_player}
                self._add("HeadToHead", result, player_id=player_id, **against)

    def add_every_match(self) -> None:
        for match in in_batches(self.apps.get_model("games", "Match").objects.all()):
            position = read_position(match.snapshot)
            self.add_hands(match, position.sheet.lines)
            if position.ended_by:
                self.add_ending(match, position)

    def _add_to_scorecards(self, player_id: int | None, counts: Counter[str]) -> None:
        for owner in {player_id, None}:  # a player who has left still counts for the club
            self._add("Scorecard", counts, player_id=owner)

    def _add(self, model: str, counts: Counter[str], **key: Any) -> None:
        if positive := +counts:
            self.rows[Row(model, tuple(key.items()))].update(positive)

    def _table(self, model: str) -> Any:
        return self.apps.get_model("statistics", model)

    def add_to_stored(self) -> None:
        """The caller holds the lock on results."""
        for (model, key), counts in self.rows.items():
            table = self._table(model).objects
            if not table.filter(*key).update(**{name: F(name) + n for name, n in counts.items()}):
                table.create(**dict(key), **counts)

    def replace_stored(self) -> None:
        for model in MODELS:
            table = self._table(model)
            table.objects.all().delete()
            mine = ((row.key, counts) for row, counts in self.rows.items() if row.model == model)
            table.objects.bulk_create((table(**dict(key), **counts) for key, counts in mine), 500)

    def differences(self) -> Iterator[str]:
        stored = dict(self._stored())
        for row in {*stored, *self.rows}:
            if stored.get(row, Counter()) != self.rows.get(row, Counter()):
                about = ", ".join(f"{name} {value}" for name, value in row.key if value)
                yield f"Statistics ({about or 'the club'}) differ from the matches."

    def _stored(self) -> Iterator[tuple[Row, Counter[str]]]:
        for model in MODELS:
            for values in self._table(model).objects.values().iterator(500):
                del values["id"]
                names = [n for n in ("player_id", "opponent_id", "club_player") if n in values]
                key = tuple((name, values.pop(name)) for name in names)
                yield Row(model, key), Counter(values)


def count_again(apps: Apps = current_apps) -> None:
    """Released migrations call this."""
    totals = Totals(apps)
    totals.add_every_match()
    totals.replace_stored()
