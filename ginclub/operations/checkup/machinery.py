"""Checks of what the club runs on."""

import os
import shutil
from difflib import get_close_matches

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from ginclub.celery import broker_error, is_untrusted
from ginclub.db import opening
from ginclub.notices.channels.mail import transport
from ginclub.notices.channels.mail.answers import Failure
from ginclub.operations.checkup.findings import Finding, fault, note, ok
from ginclub.settings import environment
from ginclub.state.config import config

LEAST_ROOM = 200 * 2**20


def check_database() -> Finding:
    try:
        with opening.errors_in_one_line():
            migrations = opening.existing_state()
    except (CommandError, OSError) as error:
        return fault(str(error))
    if migrations.is_behind:
        return fault(_("The data is from an older release. Restart ginclub serve to upgrade it."))
    return ok(_("%(database)s answers, and is up to date.") % {"database": connection.display_name})


def check_broker() -> Finding:
    if settings.GINCLUB_EMBEDDED:
        return ok(_("None is needed: the workers run inside the server."))
    error = broker_error()
    if is_untrusted(error):
        mend = _("Add ?ssl_ca_certs=FILE to CELERY_BROKER_URL, or else ?ssl_cert_reqs=none.")
        return fault(_("Redis’s certificate cannot be verified."), mend)
    if error:
        said = opening.first_line(error).rstrip(".") or type(error).__name__
        mend = _("Start Redis, or correct CELERY_BROKER_URL.")
        return fault(_("Redis does not answer (%(error)s).") % {"error": said}, mend)
    return ok(_("Redis answers."))


def check_mail() -> Finding:
    """Signs in to an SMTP server, and sends nothing."""
    if config.GINCLUB_LOCAL_MAIL:
        kept = _("Mail stays in the data folder and reaches nobody.")
        mend = _("Set EMAIL_URL, or have the owner open /setup/mail/.")
        return fault(kept, mend) if settings.GINCLUB_URL else note(f"{kept} {mend}")
    way = config.GINCLUB_MAIL_PROVIDER or f"{config.EMAIL_HOST}:{config.EMAIL_PORT}"
    opened = transport.connect(config.mail_options)
    transport.hang_up(opened)
    if isinstance(opened, Failure):
        found = _("%(way)s cannot be used (%(error)s).") % {"way": way, "error": opened.answer}
        names = "GINCLUB_MAIL_PROVIDER, ANYMAIL_*" if config.GINCLUB_MAIL_PROVIDER else "EMAIL_URL"
        where = "/setup/mail/" if config.mail_options else names
        return fault(found, _("Check %(setting)s.") % {"setting": where})
    if way == "sendgrid":
        return note(_("Anymail no longer supports SendGrid. It works, but choose another one."))
    return ok(_("Mail goes through %(way)s.") % {"way": way})


def check_disk() -> Finding:
    data, file = settings.GINCLUB_DATA, opening.sqlite_file()
    folder = next(path for path in (data, *data.parents) if os.path.exists(path))  # noqa: PTH110
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return fault(_("GINCLUB_DATA cannot be written. Give it to the user who runs the club."))
    free = shutil.disk_usage(folder).free
    found = _("%(size)s is free.") % {"size": filesizeformat(free)}
    # A migration may copy SQLite's largest table.
    needed = LEAST_ROOM + (file.stat().st_size if file and file.exists() else 0)
    if free < needed:
        mend = _("Make room for at least %(size)s in GINCLUB_DATA.")
        return fault(found, mend % {"size": filesizeformat(needed)})
    return ok(found)


def check_settings() -> Finding:
    for name in sorted(os.environ.keys() - environment.env.scheme.keys()):
        meant = get_close_matches(name, environment.env.scheme.keys(), n=1, cutoff=0.85)
        if meant and name.startswith("GINCLUB_"):
            slip = _("%(name)s is not a setting. Did you mean %(meant)s?")
            return fault(slip % {"name": name, "meant": meant[0]})
    if not settings.GINCLUB_URL:
        return note(_("This is a trial. To open the club to the public, run: ginclub install HOST"))
    if not settings.SECURE_SSL_REDIRECT:
        return note(_("GINCLUB_URL is not https, so passwords travel in the clear."))
    if not settings.GINCLUB_RATE_LIMITS:
        return note(_("GINCLUB_RATE_LIMITS is off, which is meant for load tests."))
    return ok(_("The club is public at %(address)s.") % {"address": settings.GINCLUB_URL})
