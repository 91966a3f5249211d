"""How the functions of this package are compiled."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
Array: TypeAlias = Any  # of NumPy, or one record of such an array
IS_OFF = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]

# Numba's cache overlooks a change in another file, so each state of the sources has its own.
_GAMES = Path(__file__).parents[2]
_SOURCES = ("rules/*.py", "bots/*.py", "coach/judging/*.py", "training/compiled/*.py")
_STATE = sha256(b"".join(p.read_bytes() for glob in _SOURCES for p in sorted(_GAMES.glob(glob))))
_CACHE = _GAMES / "training" / "__pycache__" / _STATE.hexdigest()[:12]
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(_CACHE)  # type: ignore[attr-defined]


def compiled(function: F) -> F:
    return cast(F, numba.njit(function, cache=True, error_model="numpy"))


def record(fields: list[Any]) -> np.dtype[np.void]:
    """A dtype whose fields are attributes, also when Numba is switched off, as in the tests."""
    return np.dtype((np.record, fields)) if IS_OFF else np.dtype(fields)
