"""Who meets whom."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import TypeVar

T = TypeVar("T")


def spread(best_first: Sequence[T], group_size: int) -> list[list[T]]:
    """Over the fewest groups, to and fro, so that they are even in size and in strength."""
    groups: list[list[T]] = [[] for _ in range(ceil(len(best_first) / group_size))]
    to_and_fro = groups + groups[::-1]
    for index, player in enumerate(best_first):
        to_and_fro[index % len(to_and_fro)].append(player)
    return groups


def round_robin(group: Sequence[T]) -> list[tuple[T, T]]:
    return list(combinations(group, 2))
