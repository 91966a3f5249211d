"""The `ginclub` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from ginclub import __version__


def load_settings() -> None:
    """A wrong setting stops the program here, with one line."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginclub.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would answer with its own
        print(__version__)
        return
    if not any(argument.startswith("--settings") for argument in sys.argv):
        load_settings()
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
