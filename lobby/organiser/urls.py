from django.urls import include, path

from lobby.organiser.pages import adding, home, members

for_admins = [
    path("", home.home, name="organiser"),
    path("announcement/", home.announcement, name="organiser_announcement"),
    path("welcomes/", home.send_welcomes, name="organiser_welcomes"),
    path("add/", adding.give_list, name="organiser_add"),
    path("add/confirm/", adding.confirm, name="organiser_confirm"),
    path("members/", members.members, name="organiser_members"),
    path("members/<str:name>/", members.member, name="organiser_member"),
    path("members/<str:name>/remove/", members.remove, name="organiser_remove"),
    path("spreadsheet/", members.spreadsheet, name="organiser_spreadsheet"),
    path("slips/", members.slips, name="organiser_slips"),
]

urlpatterns = [path("organiser/", include(for_admins))]
