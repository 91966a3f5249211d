from django.urls import include, path

from moderation.api import desk, players

of_the_desk = [
    path("complaints/", desk.OpenComplaints.as_view()),
    path("complaints/<slug:complaint_id>/", desk.OneComplaint.as_view()),
    path("complaints/<slug:complaint_id>/decision/", desk.Decision.as_view()),
    path("decided/", desk.DecidedComplaints.as_view()),
    path("appeals/", desk.OpenAppeals.as_view()),
    path("appeals/<slug:appeal_id>/decision/", desk.AppealDecision.as_view()),
    path("players/<str:name>/sanctions/", desk.Imposing.as_view()),
    path("log/", desk.Log.as_view()),
    path("moderators/", desk.Moderators.as_view()),
    path("moderators/<str:name>/", desk.OneModerator.as_view()),
]

urlpatterns = [
    path("matches/<slug:match_id>/complaints/", players.Filing.as_view()),
    path("players/<str:name>/complaints/", players.FilingWithNoMatch.as_view()),
    path("complaints/", players.Complaints.as_view()),
    path("complaints/answer-times/", players.AnswerTimes.as_view()),
    path("complaints/<slug:complaint_id>/notes/", players.Notes.as_view()),
    path("sanctions/", players.Sanctions.as_view()),
    path("sanctions/<slug:sanction_id>/appeal/", players.Appealing.as_view()),
    path("revocations/", players.Revocations.as_view()),
    path("moderation/", include(of_the_desk)),
]
