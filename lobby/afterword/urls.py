from django.urls import path

from lobby.afterword import views

urlpatterns = [
    path("matches/<slug:match_id>/afterword/", views.afterword, name="afterword"),
    path("matches/<slug:match_id>/afterword/hide/", views.hide, name="hide_kudos"),
    path("matches/<slug:match_id>/afterword/seen/", views.seen, name="see_kudos"),
]
