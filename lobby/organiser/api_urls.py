from django.urls import include, path

from lobby.organiser.api import views

for_admins = [
    path("", views.Overview.as_view()),
    path("newcomers/", views.Newcomers.as_view()),
    path("welcomes/", views.Welcomes.as_view()),
    path("members/", views.Roster.as_view()),
    path("members/<str:name>/", views.OneMember.as_view()),
    path("members/<str:name>/help/", views.Help.as_view()),
    path("members/<str:name>/address/", views.Address.as_view()),
    path("spreadsheet/", views.Spreadsheet.as_view()),
    path("slips/", views.Slips.as_view()),
    path("announcement/", views.Announcing.as_view()),
]

urlpatterns = [
    path("organiser/", include(for_admins)),
    path("me/notes/", views.LobbyNotes.as_view()),
]
