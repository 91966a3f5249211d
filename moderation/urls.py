from django.urls import include, path

from moderation.pages import desk, players

of_the_desk = [
    path("", desk.desk, name="desk"),
    path("decided/", desk.decided, name="decided_cases"),
    path("cases/<slug:complaint_id>/", desk.one_complaint, name="case"),
    path("appeals/<slug:appeal_id>/", desk.one_appeal, name="appeal_case"),
    path("players/<str:name>/sanction/", desk.sanction, name="sanction_player"),
    path("log/", desk.log, name="moderation_log"),
    path("moderators/", desk.moderators, name="moderators"),
    path("moderators/<str:name>/remove/", desk.remove_moderator, name="remove_moderator"),
]

urlpatterns = [
    path("conduct/", players.conduct, name="conduct"),
    path("matches/<slug:match_id>/complain/", players.complain, name="complain"),
    path("players/<str:name>/complain/", players.complain_of_player, name="complain_of_player"),
    path("complaints/", players.complaints, name="complaints"),
    path("complaints/answer-times/", players.promptness, name="answer_times"),
    path("complaints/<slug:complaint_id>/note/", players.add_note, name="add_note"),
    path("sanctions/<slug:sanction_id>/appeal/", players.appeal, name="appeal"),
    path("desk/", include(of_the_desk)),
]
