from django.urls import path

from ginclub.accounts.api import views

urlpatterns = [
    path("me/tokens/", views.Tokens.as_view()),
    path("me/tokens/<slug:token_id>/", views.Token.as_view()),
    path("me/export/", views.Export.as_view()),
    path("me/deletion/", views.Deletion.as_view()),
]
