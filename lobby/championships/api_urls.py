from django.urls import path

from lobby.championships import api

urlpatterns = [
    path("championships/", api.Championships.as_view()),
    path("championships/matches/<slug:match_id>/record/", api.Record.as_view()),
    path("championships/<slug:championship_id>/", api.OneChampionship.as_view()),
    path("championships/<slug:championship_id>/entry/", api.Entry.as_view()),
    path("championships/<slug:championship_id>/start/", api.Start.as_view()),
]
