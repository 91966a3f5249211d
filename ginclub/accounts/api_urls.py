from django.urls import path

from ginclub.accounts import api

urlpatterns = [
    path("me/", api.Me.as_view()),
    path("me/tokens/", api.Tokens.as_view()),
    path("me/tokens/<slug:token_id>/", api.Token.as_view()),
    path("me/export/", api.Export.as_view()),
    path("me/deletion/", api.Deletion.as_view()),
]
