from django.urls import path

from lobby.ratings import views

urlpatterns = [path("ratings/", views.table, name="ratings")]
