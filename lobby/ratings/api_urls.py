from django.urls import path

from lobby.ratings import api

urlpatterns = [
    path("ratings/", api.Ratings.as_view()),
    path("players/<str:name>/ratings/", api.History.as_view()),
    path("matches/<slug:match_id>/rating/", api.MatchRating.as_view()),
]
