from django.urls import path

from ginclub.operations.api import ClubStatus

urlpatterns = [path("status/", ClubStatus.as_view())]
