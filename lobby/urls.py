from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from lobby.pages import blocked

urlpatterns = [
    path("", lambda request: render(request, "site/base.html"), name="lobby"),
    path("new/", lambda request: HttpResponse(), name="new_match"),
    path("invitations/<slug:invitation_id>/", lambda *_, **__: HttpResponse(), name="invitation"),
    path("settings/blocked/", blocked.blocked, name="blocked"),
    path("players/<str:name>/block/", blocked.block, name="block"),
    path("players/<str:name>/unblock/", blocked.unblock, name="unblock"),
]
