"""Which migrations the database has had, and the models as they were at that point."""

from collections.abc import Set
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from ginclub.db import timeouts

MigrationKey: TypeAlias = tuple[str, str]


class AtomicExecutor(MigrationExecutor):
    """Django commits a migration that makes indexes before it records it. A kill between the two
    would leave tables that every later start tries to make again."""

    def apply_migration(self, *args: Any, **kwargs: Any) -> Any:
        # SQLite alters tables inside a transaction only if its checks were turned off outside it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            timeouts.lift()
            return super().apply_migration(*args, **kwargs)


class MigrationState:
    """One reading of the migrations: those of this release, and those of the database."""

    def __init__(self) -> None:
        self._executor = MigrationExecutor(connection)
        self._loader = self._executor.loader
        self._graph = self._loader.graph
        self.applied: set[MigrationKey] = set(self._loader.applied_migrations)

    @property
    def is_behind(self) -> bool:
        return not self._graph.nodes.keys() <= self.applied

    @property
    def total(self) -> int:
        return len(self._graph.nodes)

    def unknown(self, keys: Set[MigrationKey]) -> list[MigrationKey]:
        """Those that only a newer release can have made."""
        on_disk = self._loader.disk_migrations
        squashed = {tuple(key) for migration in on_disk.values() for key in migration.replaces}
        return sorted(key for key in keys if key not in on_disk and key not in squashed)

    def is_whole(self, keys: Set[MigrationKey]) -> bool:
        """Whether each of these comes with all that it depends on."""
        return all(set(self._graph.forwards_plan(key)) <= keys for key in self._nodes(keys))

    def models_at(self, keys: Set[MigrationKey]) -> Apps:
        return self._loader.project_state(self._nodes(keys)).apps

    def catch_up(self) -> None:
        AtomicExecutor(connection).migrate(self._graph.leaf_nodes())

    def move_to(self, keys: Set[MigrationKey]) -> None:
        """Undo and apply migrations until the database has had exactly these."""
        plan = self._executor.migration_plan(self._graph.leaf_nodes(), clean_start=True)
        in_order = {(step.app_label, step.name): step for step, _ in plan}
        surplus = [in_order[key] for key in reversed(in_order) if key in self.applied - keys]
        missing = [in_order[key] for key in in_order if key in keys - self.applied]
        for steps, backwards in ((surplus, True), (missing, False)):
            if steps:
                MigrationExecutor(connection).migrate([], [(step, backwards) for step in steps])
        self.applied = set(keys)

    def _nodes(self, keys: Set[MigrationKey]) -> list[MigrationKey]:
        return sorted(key for key in keys if key in self._graph.nodes)
