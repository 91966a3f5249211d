"""The `ginclub` command."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser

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


def _take_domain() -> None:
    """The settings depend on this flag of `serve`, and are read before any command runs."""
    flags = ArgumentParser(add_help=False)
    flags.add_argument("--domain")
    if domain := flags.parse_known_args()[0].domain:
        os.environ["GINCLUB_DOMAIN"] = domain


def main() -> None:
    # Or a third of a command's time goes on searching freshly loaded libraries for garbage.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # As standard error does, or a name in letters that the terminal lacks would stop a command.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would answer with its own
        print(__version__)
        return
    if sys.argv[1:2] == ["serve"]:
        _take_domain()
    if not any(argument.startswith("--settings") for argument in sys.argv):
        load_settings()
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
