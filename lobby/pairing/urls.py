from django.urls import path

from lobby.pairing import views

urlpatterns = [
    path("me/pairing/", views.own_pairing, name="pairing"),
    path("organiser/pairing/", views.overview, name="organiser_pairing"),
    path("organiser/pairing/ask/", views.ask, name="organiser_pairing_ask"),
]
