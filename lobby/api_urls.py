from django.urls import path

from lobby.api import views

urlpatterns = [
    path("invitations/", views.Invitations.as_view()),
    path("invitations/<slug:invitation_id>/", views.OneInvitation.as_view()),
    path("invitations/<slug:invitation_id>/accept/", views.Accept.as_view()),
]
