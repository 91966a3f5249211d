"""/healthz, for a monitor or a load balancer."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from ginclub.state.arrival import SERVER_BEHIND
from ginclub.state.uptime import LONGEST_GAP, Uptime


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        uptime = Uptime()
    except Error:
        return _down("database", "The database does not answer.")
    if SERVER_BEHIND.get() > LONGEST_GAP:
        return _down("moves", "This server cannot take moves: it is overloaded, or cannot write.")
    if uptime.pulse is None or abs(uptime.now - uptime.pulse.clock_at) > LONGEST_GAP:
        return _down("clock", "The clock has stopped: no worker is taking beat's ticks.")
    return JsonResponse({"status": "ok"})


def _down(code: str, message: str) -> JsonResponse:
    return JsonResponse({"status": "down", "error": {"code": code, "message": message}}, status=503)
