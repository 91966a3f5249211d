"""What `install` does, as steps that can be shown before they are taken. Each is safe twice."""

import os
import pwd
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError

from ginclub.operations.installing import files, release
from ginclub.operations.installing.machine import BARE, run, run_as_club, service_state, write
from ginclub.operations.installing.waiting import wait_until_open
from ginclub.serving.listeners import bind
from ginclub.settings.address import LETS_ENCRYPT

Step = tuple[str, Callable[[], object]]


class Installation:
    def __init__(self, host: str, *, behind_proxy: bool, trial: Path | None) -> None:
        _refuse_to_change_others()
        if trial and not (trial / "club.sqlite3").is_file():
            raise CommandError(f"{trial} holds no club. Name the folder that the trial prints.")
        self.trial = trial
        self.release = release.running() or release.new_folder()
        self.program = self.release / "bin/ginclub"
        self.old = files.SETTINGS.read_text() if files.SETTINGS.exists() else files.first_settings()
        was_behind_proxy = self._has("GINCLUB_URL") and not self._has("GINCLUB_DOMAIN")
        self.behind_proxy = behind_proxy or was_behind_proxy
        self.settings = _with_address(self.old, host, self.behind_proxy)
        self.units = files.units(with_broker=self._has("CELERY_BROKER_URL"))
        self.greeting = ""

    def check_machine(self) -> None:
        if os.geteuid() != 0:
            raise CommandError("Only root can install a service. Run this with sudo.")
        if not Path("/run/systemd/system").is_dir():
            raise CommandError("This machine does not run systemd. Use `serve --domain` instead.")
        if Path(sys.base_prefix).resolve().parts[1:2] in (("home",), ("root",)):
            raise CommandError("This Python is in a home folder. Use deploy/install instead.")
        if service_state("MainPID") == "0":
            ports = [("127.0.0.1", 8000)] if self.behind_proxy else [(None, 80), (None, 443)]
            for host, port in ports:
                for listener in bind(host, port):
                    listener.close()

    def steps(self) -> Iterator[Step]:
        if self.release != release.running():
            build = partial(release.build, self.release)
            yield f"Install {release.source()[0]} and its libraries in {self.release}", build
        yield f"Write {files.SETTINGS}", partial(write, files.SETTINGS, self.settings, 0o600)
        if not _account():
            useradd = ["useradd", "--system", "--user-group", "--shell", "/usr/sbin/nologin"]
            make = partial(run, *useradd, "--home-dir", files.DATA, files.USER)
            yield f"Make the user {files.USER}", make
        if not files.DATA.exists():
            make = partial(run, "install", "-d", "-m700", "-o", files.USER, files.DATA)
            yield f"Make the folder {files.DATA}", make
        elif os.path.exists(files.DATA / "club.sqlite3") or self._has("DATABASE_URL"):  # noqa: PTH110
            name = time.strftime("before-upgrade-%Y-%m-%d-%H%M%S.ginclub", time.gmtime())
            file = files.DATA / "backups" / name
            yield f"Back the club up to {file}", partial(self._back_up, file)
        if self.trial and f"{files.CARRIED} {self.trial}\n" not in self.settings:
            yield f"Carry over the trial in {self.trial}", partial(self._carry_over, self.trial)
        yield f"Write {files.COMMAND}", self._switch
        yield f"Write and start {', '.join(self.units)} in {files.UNITS}", self._start
        yield "Wait until the club answers", self._wait

    def _has(self, name: str) -> bool:
        return bool(re.search(rf"^{name}=['\"]?[^'\"\s]", self.old, re.MULTILINE))

    def _back_up(self, file: Path) -> None:
        run_as_club("mkdir", "-p", "-m700", file.parent)
        run_as_club(self.program, "backup", file)

    def _carry_over(self, trial: Path) -> None:
        """It is read as its owner, so that nothing in it becomes root's."""
        owner = trial.stat()
        with TemporaryDirectory(dir="/var/tmp") as folder:
            file = Path(folder, "trial.ginclub")
            os.chown(folder, owner.st_uid, -1)
            as_owner = {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
            variables = BARE | {"GINCLUB_DATA": str(trial)}
            run(self.program, "backup", file, env=variables, **as_owner)
            run("chown", "--recursive", files.USER, folder)
            run_as_club(self.program, "restore", file)
        write(files.SETTINGS, f"{self.settings}{files.CARRIED} {trial}\n", 0o600)

    def _switch(self) -> None:
        release.make_current(self.release)
        write(files.COMMAND, files.command(), 0o755)

    def _start(self) -> None:
        for name in files.units(with_broker=True).keys() - self.units.keys():
            if (files.UNITS / name).exists():
                run("systemctl", "disable", "--now", name)
                (files.UNITS / name).unlink()
        for name, text in self.units.items():
            write(files.UNITS / name, text, 0o644)
        lasting = [name for name, text in self.units.items() if "[Install]" in text]
        run("systemctl", "daemon-reload")
        run("systemctl", "enable", *lasting)
        run("systemctl", "restart", *lasting)

    def _wait(self) -> None:
        release.remove_all_but(self.release)
        self.greeting = wait_until_open(behind_proxy=self.behind_proxy)


def _account() -> pwd.struct_passwd | None:
    with suppress(KeyError):
        return pwd.getpwnam(files.USER)
    return None


def _refuse_to_change_others() -> None:
    """A user and a folder that were made by hand for the club are used as they are."""
    units = (files.UNITS / name for name in files.units(with_broker=True))
    others = [file for file in (files.SETTINGS, files.COMMAND, *units) if _is_anothers(file)]
    if os.path.lexists(files.CURRENT) and files.CURRENT.resolve().parent != files.RELEASES:
        others.append(files.CURRENT)
    account = _account()
    if account and Path(account.pw_dir) != files.DATA:
        raise CommandError(f"The user {files.USER} is somebody else's, so nothing was changed.")
    if files.DATA.exists() and not (account and files.DATA.stat().st_uid == account.pw_uid):
        others.append(files.DATA)
    if others:
        raise CommandError(
            f"`install` did not make {', '.join(map(str, others))}, so it has changed nothing. "
            "See “A club that was set up by hand” in docs/operating.md."
        )


def _is_anothers(file: Path) -> bool:
    return os.path.lexists(file) and (
        file.is_symlink() or files.MARK.encode() not in file.read_bytes()
    )


def _with_address(text: str, host: str, behind_proxy: bool) -> str:
    """The settings, with every other line as it was."""
    wanted = {"GINCLUB_URL": f"https://{host}"} if behind_proxy else {"GINCLUB_DOMAIN": host}
    if settings.GINCLUB_ACME_URL != LETS_ENCRYPT:
        wanted["GINCLUB_ACME_URL"] = settings.GINCLUB_ACME_URL
    if settings.GINCLUB_ACME_CA:
        wanted["GINCLUB_ACME_CA"] = str(Path(settings.GINCLUB_ACME_CA).absolute())
    replaced = {"GINCLUB_DOMAIN", *wanted}
    kept = [line for line in text.splitlines() if line.partition("=")[0] not in replaced]
    return "\n".join([*kept, *(f"{name}={quote(value)}" for name, value in wanted.items()), ""])
