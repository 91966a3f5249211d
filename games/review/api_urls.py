from django.urls import path

from games.review import api

urlpatterns = [
    path("matches/<slug:match_id>/replay/", api.Replay.as_view()),
    path("matches/<slug:match_id>/share/", api.Link.as_view()),
    path("replays/<slug:token>/", api.SharedReplay.as_view()),
]
