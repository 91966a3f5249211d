from django.urls import path

from games.coach.pages import views

urlpatterns = [
    path("matches/<slug:match_id>/review/", views.review, name="review"),
    path("matches/<slug:match_id>/mistakes/<int:number>/", views.try_mistake, name="try_again"),
    path("practice/", views.practice, name="practice"),
]
