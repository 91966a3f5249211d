"""Who may sign up, in a club that is not open to all."""

from django.urls import Resolver404, resolve

from lobby.models import Invitation, host_is_barred


def is_invited(path: str) -> bool:
    """Whether this is the page of an open invitation by link. An open table invites no stranger."""
    try:
        page = resolve(path.partition("?")[0])
    except Resolver404:
        return False
    if page.url_name != "invitation":
        return False
    links = Invitation.objects.open().filter(public=False, opponent=None).exclude(host_is_barred())
    return links.filter(pk=page.kwargs["invitation_id"]).exists()
