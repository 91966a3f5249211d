from django.urls import path

from games.coach.api import views

urlpatterns = [
    path("matches/<slug:match_id>/review/", views.Review.as_view()),
    path("matches/<slug:match_id>/mistakes/<int:number>/", views.Mistake.as_view()),
    path("me/mistakes/", views.DailySet.as_view()),
    path("me/accuracy/", views.Accuracy.as_view()),
]
