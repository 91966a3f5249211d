from django.urls import path

from lobby.news import api

urlpatterns = [path("results/", api.Results.as_view()), path("news/", api.News.as_view())]
