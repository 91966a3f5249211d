"""The second step."""

from email.utils import parseaddr

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from ginclub.notices.channels.mail import MAIL, allowance
from ginclub.notices.faults import channel_faults
from ginclub.setup import actions, services
from ginclub.setup.forms.mail import MailboxForm, ProviderForm, SendingForm, SmtpForm, TestForm
from ginclub.setup.pages.access import for_owners
from ginclub.setup.pages.steps import show
from ginclub.state.config import config, is_fixed
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form

FORMS: dict[str, type[SendingForm]] = {
    **dict.fromkeys(services.MAILBOXES, MailboxForm),
    **dict.fromkeys(services.PROVIDERS, ProviderForm),
    "smtp": SmtpForm,
}


def _passes_the_test(request: HttpRequest, owner: Player, form: TestForm) -> bool:
    def test(*, to: str, **typed: object) -> str:
        return actions.try_mail(owner=owner, to=to, choices=form.choices(), detail=form.summary())

    if passed := form.carry_out(test):
        said = _(
            "The test is on its way to %(address)s. The server’s answer: “%(answer)s”. "
            "If it has not come in a minute, look in the spam folder."
        )
        messages.success(
            request, said % {"address": form.cleaned_data["to"], "answer": form.result}
        )
    return passed


@runs_long
@page_with_a_form
@for_owners
def mail(request: HttpRequest, owner: Player) -> HttpResponse:
    way, fixed = services.in_use(), is_fixed("EMAIL_URL")
    if "off" in request.POST and not fixed:
        actions.turn_mail_off(owner=owner)
        messages.success(request, _("Mail is off, and its password is forgotten."))
        return redirect("setup_mail")
    form = SendingForm(request, way[0]) if way and fixed else TestForm(request)
    if way and _passes_the_test(request, owner, form):
        return redirect("setup_mail")
    return show(
        request,
        "mail",
        form=form,
        way=way,
        fixed_by=fixed
        and ("GINCLUB_MAIL_PROVIDER" if config.GINCLUB_MAIL_PROVIDER else "EMAIL_URL"),
        sender=parseaddr(config.DEFAULT_FROM_EMAIL)[1],
        sent=allowance.spent(),
        most=allowance.mails_a_day(),
        fault=channel_faults().get(MAIL),
        mailboxes=services.MAILBOXES,
        providers=services.PROVIDERS,
    )


@runs_long
@page_with_a_form
@for_owners
def service(request: HttpRequest, owner: Player, name: str) -> HttpResponse:
    if name not in FORMS:
        raise NotFound
    if is_fixed("EMAIL_URL"):
        return redirect("setup_mail")
    form = FORMS[name](request, name)
    had_mail = not config.GINCLUB_LOCAL_MAIL
    if _passes_the_test(request, owner, form):
        if not had_mail:  # so the link that confirms their own address has never reached them
            own = EmailAddress.objects.filter(user=owner, email=form.cleaned_data["to"])
            for address in own.filter(verified=False):
                address.send_confirmation(request)
        return redirect("setup_mail")
    return show(request, "service", form=form)
