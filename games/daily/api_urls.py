from django.urls import path

from games.daily import api

urlpatterns = [path("daily/", api.Daily.as_view())]
