from django.urls import path

from lobby.api import views
from lobby.profiles.api import OnePlayer

urlpatterns = [
    path("invitations/", views.Invitations.as_view()),
    path("invitations/<slug:invitation_id>/", views.OneInvitation.as_view()),
    path("invitations/<slug:invitation_id>/accept/", views.Accept.as_view()),
    path("invitations/<slug:invitation_id>/decline/", views.Decline.as_view()),
    path("invitations/<slug:invitation_id>/withdraw/", views.Withdraw.as_view()),
    path("tables/", views.Tables.as_view()),
    path("tables/find/", views.FindPartner.as_view()),
    path("matches/<slug:match_id>/rematch/", views.Rematch.as_view()),
    path("players/", views.Members.as_view()),
    path("players/<str:name>/", OnePlayer.as_view()),
    path("blocks/", views.Blocks.as_view()),
    path("blocks/<str:name>/", views.OneBlock.as_view()),
]
