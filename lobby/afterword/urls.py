from django.urls import path

from lobby.afterword import views

urlpatterns = [
    path("players/<str:name>/", views.profile, name="profile"),
]
