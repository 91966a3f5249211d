from django.urls import path

from games.api import order, views

urlpatterns = [
    path("matches/<slug:match_id>/moves/", views.Moves.as_view()),
    path("matches/", views.Matches.as_view()),
    path("matches/<slug:match_id>/", views.OneMatch.as_view()),
    path("matches/<slug:match_id>/hands/", views.Hands.as_view()),
    path("matches/<slug:match_id>/hands/<int:number>/order/", order.Order.as_view()),
    path("matches/<slug:match_id>/story/", views.HandStory.as_view()),
    path("matches/<slug:match_id>/record/", views.Record.as_view()),
    path("matches/<slug:match_id>/gift/", views.Gift.as_view()),
    path("matches/<slug:match_id>/partner/", views.Partner.as_view()),
    path("matches/<slug:match_id>/notes/", views.Notes.as_view()),
    path("matches/<slug:match_id>/hint/", views.Hint.as_view()),
    path("me/away/", views.Away.as_view()),
]
