from django.urls import path

from lobby.afterword import api

urlpatterns = [
    path("afterword/", api.Mood.as_view()),
    path("matches/<slug:match_id>/kudos/", api.MatchKudos.as_view()),
    path("matches/<slug:match_id>/kudos/hidden/", api.Hidden.as_view()),
    path("matches/<slug:match_id>/kudos/seen/", api.Seen.as_view()),
]
