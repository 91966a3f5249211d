from django.urls import include, path

from moderation.pages import desk, players

of_the_desk = [
    path("", desk.desk, name="desk"),
    path("decided/", desk.decided, name="decided_cases"),
    path("cases/<slug:complaint_id>/", desk.case, name="case"),
    path("appeals/<slug:appeal_id>/", desk.appeal_case, name="appeal_case"),
    path("log/", desk.log, name="moderation_log"),
    path("moderators/", desk.moderators, name="moderators"),
    path("moderators/<str:name>/remove/", desk.remove_moderator, name="remove_moderator"),
]

urlpatterns = [
    path("conduct/", players.conduct, name="conduct"),
    path("matches/<slug:match_id>/complain/", players.complain, name="complain"),
    path("complaints/", players.complaints, name="complaints"),
    path("complaints/answer-times/", players.promptness, name="answer_times"),
    path("sanctions/<slug:sanction_id>/appeal/", players.appeal, name="appeal"),
    path("desk/", include(of_the_desk)),
]
