"""Running programs and writing files on the machine."""

import subprocess
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ginclub.operations.installing import files

BARE = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}  # none of root's own settings


def run(*command: str | Path, **options: Any) -> str:
    options.setdefault("env", BARE)
    done = subprocess.run(
        command, cwd="/", umask=0o022, capture_output=True, text=True, check=False, **options
    )
    if done.returncode:
        raise CommandError(f"That failed:\n{done.stderr.strip()}")
    return str(done.stdout).strip()


def run_as_club(*command: str | Path) -> str:
    script = f'set -ae; . {files.SETTINGS}; exec runuser -u {files.USER} -- "$@"'
    return run("sh", "-c", script, "sh", *command)


def service_state(name: str) -> str:
    return run("systemctl", "show", "--value", "--property", name, "ginclub.service")


def write(file: Path, text: str, mode: int) -> None:
    """Whole or not at all."""
    draft = file.with_name(f".{file.name}.part")
    draft.write_text(text)
    draft.chmod(mode)
    draft.replace(file)
