from django.urls import path

from lobby.afterword import api

urlpatterns = [
    path("players/<str:name>/", api.OnePlayer.as_view()),
]
