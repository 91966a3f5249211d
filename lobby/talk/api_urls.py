from django.urls import path

from lobby.talk import api

urlpatterns = [
    path("matches/<slug:match_id>/talk/", api.Remarks.as_view()),
    path("matches/<slug:match_id>/talk/state/", api.State.as_view()),
    path("matches/<slug:match_id>/talk/hidden/", api.Hidden.as_view()),
    path("matches/<slug:match_id>/talk/seen/", api.Seen.as_view()),
]
