"""The `ginclub` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginclub.settings")
    try:
        if not any(argument.startswith("--settings") for argument in sys.argv):
            settings.INSTALLED_APPS  # noqa: B018 - a wrong setting stops here, in one line
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
