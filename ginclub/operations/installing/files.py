"""Where an installed club lies, and what its files say."""

from pathlib import Path

USER = "ginclub"
DATA = Path("/var/lib/ginclub")
SETTINGS = Path("/etc/ginclub.env")
COMMAND = Path("/usr/local/bin/ginclub")
UNITS = Path("/etc/systemd/system")
RELEASES = Path("/opt/ginclub/releases")
CURRENT = Path("/opt/ginclub/current")  # a link to one of them

# A file without this line is somebody else's, and is never changed.
MARK = "# Made by `ginclub install`."
CARRIED = "# It has the data of the trial in"  # so that the same command can be run again

_SERVICE = """\
{mark} To change it, use `systemctl edit`.
[Unit]
Description={description}
Wants=network-online.target
After=network-online.target postgresql.service redis-server.service

[Service]
ExecStart={current}/bin/{command}
{particulars}
User={user}
EnvironmentFile={settings}
ReadWritePaths={data}
UMask=0077
NoNewPrivileges=yes
PrivateDevices=yes
PrivateTmp=yes
ProtectHome=yes
ProtectSystem=strict
"""
_ALWAYS = "Restart=always\nRestartSec=2\nTimeoutStopSec=15"  # a sweep may be cut off
_AT_BOOT = "\n[Install]\nWantedBy=multi-user.target\n"
_TIMER = f"""\
{MARK}
[Unit]
Description=Gin Club's nightly backup

[Timer]
OnCalendar=03:10 UTC
Persistent=true

[Install]
WantedBy=timers.target
"""


def units(*, with_broker: bool) -> dict[str, str]:
    """With a broker, the server leaves the background work to others."""
    server = f"{_ALWAYS}\nLimitNOFILE=65536\nAmbientCapabilities=CAP_NET_BIND_SERVICE"
    found = {"ginclub.service": _service("Gin Club", "ginclub serve", server) + _AT_BOOT}
    if with_broker:
        for part in ("worker", "beat"):
            text = _service(f"Gin Club's {part}", f"celery -A ginclub {part}", _ALWAYS)
            found[f"ginclub-{part}.service"] = text + _AT_BOOT
        found["ginclub-backup.service"] = _service(
            "Gin Club's nightly backup", "ginclub backup --nightly", "Type=oneshot\nNice=10"
        )
        found["ginclub-backup.timer"] = _TIMER
    return found


def _service(description: str, command: str, particulars: str) -> str:
    places = {"current": CURRENT, "settings": SETTINGS, "data": DATA}
    words = {"description": description, "command": command, "particulars": particulars}
    return _SERVICE.format(mark=MARK, user=USER, **places, **words)


def command() -> str:
    return f"""\
#!/bin/sh
{MARK} It runs a command as the club's user, with the club's settings.
[ "$1" = install ] && exec {CURRENT}/bin/ginclub "$@"
set -ae
. {SETTINGS}
exec runuser -u {USER} -- {CURRENT}/bin/ginclub "$@"
"""


def first_settings() -> str:
    return f"""\
{MARK} Your changes are kept; restart the club after one.
# systemd and the shell both read this file, so put each value in single quotes.
GINCLUB_DATA='{DATA}'
"""
