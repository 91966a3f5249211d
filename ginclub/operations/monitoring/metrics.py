"""/metrics, for Prometheus. It counts every complaint, so no admin's sign-in opens it."""

from collections.abc import Iterator

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ginclub.operations.monitoring.figures import figures
from ginclub.operations.monitoring.latency import MOVE_SECONDS


class Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from MOVE_SECONDS.collect()
        answers = True
        try:
            for figure in figures(None):
                yield GaugeMetricFamily(*figure)
        except Error:
            answers = False
        yield GaugeMetricFamily("ginclub_database_up", "Whether the database answers", answers)


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.GINCLUB_METRICS_TOKEN:
        return _refusal(404, "Set GINCLUB_METRICS_TOKEN to turn the metrics on.")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token.strip(), settings.GINCLUB_METRICS_TOKEN)
    if scheme.lower() != "bearer" or not is_right:
        response = _refusal(401, "Send GINCLUB_METRICS_TOKEN as a bearer token.")
        response["WWW-Authenticate"] = "Bearer"
        return response
    with translation.override("en"):
        return HttpResponse(generate_latest(Figures()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _refusal(status: int, text: str) -> HttpResponse:
    return HttpResponse(text + "\n", status=status, content_type="text/plain; charset=utf-8")
