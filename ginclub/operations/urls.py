from django.urls import path

from ginclub.operations.monitoring.metrics import metrics
from ginclub.operations.views import status

urlpatterns = [
    path("status/", status, name="status"),
    path("metrics", metrics, name="metrics"),
]
