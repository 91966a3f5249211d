from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("matches/<slug:match_id>/", lambda request, match_id: HttpResponse(), name="match"),
]
