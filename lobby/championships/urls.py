from django.urls import path

from lobby.championships.pages import views

ONE = "championships/<slug:championship_id>/"

urlpatterns = [
    path("championships/", views.championships, name="championships"),
    path("championships/new/", views.found, name="found_championship"),
    path("championships/champions/", views.champions, name="champions"),
    path("championships/matches/<slug:match_id>/replay/", views.replay, name="championship_replay"),
    path(ONE, views.championship, name="championship"),
    path(ONE + "change/", views.change, name="change_championship"),
    path(ONE + "enter/", views.enter, name="enter_championship"),
    path(ONE + "withdraw/", views.withdraw, name="withdraw_from_championship"),
    path(ONE + "start/", views.start, name="start_championship"),
    path(ONE + "call-off/", views.call_off, name="call_off_championship"),
]
