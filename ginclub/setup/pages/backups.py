"""The third step."""

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ginclub.accounts.models import Player
from ginclub.operations.backups import encryption, history, offsite
from ginclub.operations.backups.bucket import advice_on
from ginclub.setup import actions
from ginclub.setup.forms.backups import KEY_ENDING, BucketForm, KeyForm
from ginclub.setup.pages.access import for_owners
from ginclub.setup.pages.steps import show
from ginclub.state import identity
from ginclub.state.config import config, is_fixed
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form

_NEW_KEY = "new_backup_key"  # in the session: its public half, and its ending


def _say_sent(request: HttpRequest) -> None:
    messages.success(
        request, _("A backup is in the bucket. The club read it back, and it is whole.")
    )


@runs_long
@page_with_a_form
@for_owners
def backups(request: HttpRequest, owner: Player) -> HttpResponse:
    bucket, form = offsite.chosen_bucket(), ActionForm(request)
    if "off" in request.POST and not is_fixed("GINCLUB_BACKUP_URL"):
        actions.drop_bucket(owner=owner)
        messages.success(request, _("No more copies go to the bucket. Those in it stay there."))
        return redirect("setup_backups")
    if bucket and form.carry_out(actions.back_up_now, owner=owner, bucket=bucket):
        _say_sent(request)
        return redirect("setup_backups")
    failure = history.failure()
    return show(
        request,
        "backups",
        form=form,
        has_key=bool(config.GINCLUB_BACKUP_KEY),
        is_key_fixed=is_fixed("GINCLUB_BACKUP_KEY"),
        bucket=bucket and {"name": bucket.name, "address": bucket.address},
        is_bucket_fixed=is_fixed("GINCLUB_BACKUP_URL"),
        days_kept=offsite.days_to_keep(),
        sent_at=history.moment(history.SENT),
        downloaded_at=history.moment(history.CARRIED_OFF),
        failure=failure,
        advice=advice_on(failure),
    )


@page_with_a_form
@for_owners
def new_key(request: HttpRequest, owner: Player) -> HttpResponse:
    """The one answer that holds the secret half. Nothing is locked with it until it is saved."""
    if request.method != "POST":  # a phone reloads the tab when its owner comes back to it
        return redirect("setup_backups_confirm")
    if is_fixed("GINCLUB_BACKUP_KEY"):
        return redirect("setup_backups")
    secret, public = encryption.new_key()
    request.session[_NEW_KEY] = [public, secret[-KEY_ENDING:]]
    bucket = offsite.chosen_bucket()
    address = bucket and bucket.address
    return show(request, "key", key=secret, site=identity.address(), bucket_address=address)


@page_with_a_form
@for_owners
def confirm_key(request: HttpRequest, owner: Player) -> HttpResponse:
    if _NEW_KEY not in request.session:
        return redirect("setup_backups")
    public, ending = request.session[_NEW_KEY]
    form = KeyForm(request, ending)
    if not form.carry_out(lambda ending: actions.use_key(owner=owner, public_key=public)):
        return show(request, "confirm_key", form=form)
    del request.session[_NEW_KEY]
    messages.success(request, _("From now on, backups are locked with this key."))
    return redirect("setup_backups")


@runs_long
@page_with_a_form
@for_owners
def bucket(request: HttpRequest, owner: Player) -> HttpResponse:
    if not config.GINCLUB_BACKUP_KEY:
        return redirect("setup_backups")
    form = BucketForm(request)

    def save(*, days_kept: int, **typed: str) -> None:
        actions.use_bucket(owner=owner, bucket=form.bucket(), days_kept=days_kept)

    if not form.carry_out(save):
        return show(request, "bucket", form=form)
    _say_sent(request)
    return redirect("setup_backups")


@runs_long
@require_POST
@for_owners
def download(request: HttpRequest, owner: Player) -> FileResponse:
    file = offsite.scratch_file()  # the response closes it
    try:
        actions.write_download(owner=owner, into=file)
    except Exception:
        file.close()
        raise
    return FileResponse(file, as_attachment=True, filename=offsite.new_name())
