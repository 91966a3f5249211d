from django.urls import path

from lobby.talk import views

urlpatterns = [
    path("matches/<slug:match_id>/talk/", views.talk, name="talk"),
    path("matches/<slug:match_id>/talk/switch/", views.switch, name="switch_talk"),
    path("matches/<slug:match_id>/talk/show/", views.show_hidden, name="show_talk"),
    path("matches/<slug:match_id>/talk/seen/", views.seen, name="see_talk"),
]
