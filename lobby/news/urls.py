from django.urls import path

from lobby.news import views

urlpatterns = [path("club/results/", views.results, name="results")]
