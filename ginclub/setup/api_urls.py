"""None, so that a leaked token cannot redirect the club's mail. Programs have the variables."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
