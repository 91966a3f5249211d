"""The service's own copy of the program. Each is made anew, so a failed upgrade harms nothing."""

import json
import shutil
import sys
import time
from importlib import metadata
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import CommandError

import ginclub
from ginclub.operations.installing import files
from ginclub.operations.installing.machine import run

_CHECKOUT = Path(ginclub.__file__).resolve().parents[1]
_NAMES = "20??????-??????"


def running() -> Path | None:
    """The release that this very program is, if it is one."""
    prefix = Path(sys.prefix).resolve()
    return prefix if prefix.parent == files.RELEASES else None


def new_folder() -> Path:
    return files.RELEASES / time.strftime("%Y%m%d-%H%M%S", time.gmtime())


def source() -> tuple[str, str]:
    """Where this program came from, and the versions of its libraries."""
    if (lock := _CHECKOUT / "requirements.lock").exists():
        return str(_CHECKOUT), lock.read_text()
    origin = json.loads(metadata.distribution("ginclub").read_text("direct_url.json") or "{}")
    if not origin:
        raise CommandError("Where this program came from is unknown: use a clone's deploy/install.")
    url = origin["url"]
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return url, "\n".join(f"{each.name}=={each.version}" for each in metadata.distributions())


def build(folder: Path) -> None:
    origin, versions = source()
    with NamedTemporaryFile("w") as lock:
        print(versions, file=lock, flush=True)
        try:
            run(sys.executable, "-m", "venv", folder)
            # With root's own variables, which may name a proxy or an index.
            run(folder / "bin/pip", "install", "--quiet", "-c", lock.name, origin, env=None)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def make_current(folder: Path) -> None:
    draft = files.CURRENT.with_name(".current.part")
    draft.unlink(missing_ok=True)
    draft.symlink_to(folder)
    draft.replace(files.CURRENT)


def remove_all_but(folder: Path) -> None:
    for other in set(files.RELEASES.glob(_NAMES)) - {folder}:
        shutil.rmtree(other)
