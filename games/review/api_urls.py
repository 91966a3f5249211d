from django.urls import path

from games.review import api

urlpatterns = [path("matches/<slug:match_id>/replay/", api.Replay.as_view())]
