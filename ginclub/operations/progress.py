"""A progress bar for long commands."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def with_progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """On standard error, and only where that is a terminal."""
    console = Console(stderr=True)
    hidden = not console.is_terminal
    return track(items, description, total, console=console, transient=True, disable=hidden)
