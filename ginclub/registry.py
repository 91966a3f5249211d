"""How a higher app plugs into a lower one, which never imports it.

Each registry has a decorator, which an app uses in a module of a fixed name. See `MODULES`.
"""

from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")

# Imported from every app at start-up. Celery does the same for `tasks`.
MODULES = ("receivers", "notices", "live", "gauges", "slots")


class Registry(dict[str, T]):
    def add(self, name: str, item: T) -> None:
        if name in self:
            raise ImproperlyConfigured(f"{name} is registered twice.")
        self[name] = item
