"""Checks of how the club is doing, which read its database."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.backlog import overdue_notices
from ginclub.notices.channels.base import channel_named
from ginclub.notices.channels.mail import MAIL, allowance, blocking
from ginclub.notices.faults import channel_faults
from ginclub.notices.models import NoticeKind
from ginclub.operations.backups import history, scheduled
from ginclub.operations.backups.bucket import advice_on
from ginclub.operations.checkup.findings import Finding, fault, note, ok
from ginclub.operations.models import FailedRow
from ginclub.operations.owner import owners
from ginclub.state.uptime import LONGEST_GAP, Uptime
from ginclub.text.times import date_and_time

OLDEST_BACKUP = timedelta(days=2)


def check_clock() -> Finding:
    uptime = Uptime()
    pulse, fresh = uptime.pulse, uptime.now - LONGEST_GAP
    stopped = _("The clock stands still, and no turn expires.")
    if pulse is None or pulse.web_at < fresh:
        return fault(stopped, _("Start the server: ginclub serve"))
    if pulse.clock_at < fresh:
        if settings.GINCLUB_EMBEDDED:
            return fault(stopped, _("Read the server’s log, and restart it."))
        return fault(stopped, _("Start celery -A ginclub worker and celery -A ginclub beat."))
    if max(pulse.web_at, pulse.clock_at) > uptime.now + LONGEST_GAP:
        return fault(_("The club’s machines disagree about the time. Set them all by NTP."))
    return ok(_("The clock is ticking."))


def check_outbox() -> Finding:
    # Admins read this too, and an alert to the moderators would betray a complaint.
    overdue = overdue_notices(but=[NoticeKind.MODERATION])
    said, answers = _("%(channel)s: the server’s last answer was “%(answer)s”."), channel_faults()
    found = [
        said % {"channel": channel_named(name).label, "answer": answer}
        for name, answer in answers.items()
    ]
    if overdue:
        found.insert(0, _("Notices overdue: %(count)d.") % {"count": overdue})
    if MAIL in answers and (next_try := blocking.next_try()):
        waits = _("The server refuses all mail. It is kept, and not tried before %(time)s.")
        mend = _("Once the account is mended, end the wait: ginclub sendtestemail EMAIL")
        found += [waits % {"time": date_and_time(next_try)}, mend]
    elif overdue:
        found.append(_("They will be tried again."))
    if found:
        return fault(*found)
    if not allowance.has_room(NoticeKind.WELCOME):
        waits = _("%(spent)d of the day’s %(most)d mails are spent, so the less urgent ones wait.")
        return note(waits % {"spent": allowance.spent(), "most": allowance.mails_a_day()})
    return ok(_("No notice is overdue."))


def check_backup() -> Finding:
    made_at, since = history.last_backup(), timezone.now() - OLDEST_BACKUP
    if made_at:
        found = _("The last backup is from %(time)s.") % {"time": date_and_time(made_at)}
        if made_at > since:
            return ok(found)
    else:
        found = _("There is no backup yet.")
    if scheduled.is_nightly():
        mend = _("The running club takes one every night. To take one now: ginclub backup FILE")
    else:
        mend = _("Have this run every night: ginclub backup --nightly")
    is_young = not made_at and not Player.objects.filter(joined_at__lt=since).exists()
    return note(f"{found} {mend}") if is_young else fault(found, mend)


def check_offsite() -> Finding:
    if answer := history.failure():
        found = _("The last backup did not reach the bucket.")
        return fault(found, f"({answer})", advice_on(answer))
    if copied_at := history.last_copy_elsewhere():
        return ok(_("A copy last left the server on %s.") % date_and_time(copied_at))
    found = _("No recent backup has left this machine, so the club would be lost with it.")
    mend = _("The owner can connect a bucket, or download a backup, at /setup/backups/.")
    return fault(found, mend) if settings.GINCLUB_URL else note(f"{found} {mend}")


def check_owner() -> Finding:
    if names := list(owners().values_list("name", flat=True)):
        return ok(_("The club’s owner: %s.") % ", ".join(names))
    return note(_("The club has no owner. Open the link that the server prints at its start."))


def check_moderator() -> Finding:
    if count := Player.objects.filter(is_moderator=True, banned_at=None).count():
        return ok(_("Moderators in the club: %(count)d.") % {"count": count})
    mend = _("Appoint one at the moderators’ desk, or run: ginclub adduser NAME EMAIL --moderator")
    return fault(_("There is no moderator."), mend)


def check_sweeps() -> Finding:
    if rows := [row.what for row in FailedRow.objects.recent().order_by("what")[:5]]:
        found = _("Sweeps keep failing on: %(rows)s.") % {"rows": ", ".join(rows)}
        return fault(found, _("Find “Went past” in the log, and run: ginclub audit"))
    return ok(_("No sweep is failing."))
