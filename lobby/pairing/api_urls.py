from django.urls import path

from lobby.pairing import api

urlpatterns = [
    path("me/pairing/", api.OwnPairing.as_view()),
    path("organiser/pairing/", api.Overview.as_view()),
    path("organiser/pairing/ask/", api.Question.as_view()),
    path("organiser/pairing/seat/", api.Seating.as_view()),
]
