from django.urls import include, path

from lobby.pages import after_match, blocked, club, home, invitation, me, members, starting
from lobby.profiles.views import profile

of_an_invitation = [
    path("", invitation.show, name="invitation"),
    path("accept/", invitation.accept, name="accept_invitation"),
    path("decline/", invitation.decline, name="decline_invitation"),
    path("withdraw/", invitation.withdraw, name="withdraw_invitation"),
    path("meanwhile/", invitation.meanwhile, name="play_meanwhile"),
]

urlpatterns = [
    path("", home.home, name="lobby"),
    path("lobby/<slug:name>/", home.section, name="lobby_section"),
    path("new/", starting.new_match, name="new_match"),
    path("play/", starting.play, name="play_now"),
    path("find/", starting.find, name="find_partner"),
    path("invitations/<slug:invitation_id>/", include(of_an_invitation)),
    path("matches/<slug:match_id>/rematch/", starting.rematch, name="rematch"),
    path("matches/<slug:match_id>/tally/", after_match.after_match, name="after_match"),
    path("club/", club.club, name="club"),
    path("me/", me.me, name="me"),
    path("me/face/", me.face, name="face"),
    path("members/", members.members, name="members"),
    path("settings/blocked/", blocked.blocked, name="blocked"),
    path("players/<str:name>/", profile, name="profile"),
    path("players/<str:name>/block/", blocked.block, name="block"),
    path("players/<str:name>/unblock/", blocked.unblock, name="unblock"),
]
