"""`GET events/`. The view lets the caller in, and `ginclub.serving.streams` keeps them informed."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from ginclub.state import feed, presence


class Events(APIView):
    @extend_schema(
        responses={
            (200, "text/event-stream"): {
                "type": "object",
                "properties": {"event": {"type": "string"}, "data": {"type": "string"}},
            }
        }
    )
    def get(self, request: Request) -> HttpResponse:
        """Server-sent events: `turn` and `end` with a match's `id` and `version`, and `invitation`
        with its `id`. What already waits comes first."""
        player_id = request.user.pk
        assert player_id
        presence.check_room(player_id)
        standing = feed.standing_events([player_id])[player_id].values()
        headers = {feed.HEADER: str(player_id)} if request.method == "GET" else {}
        return HttpResponse("".join(standing), content_type="text/event-stream", headers=headers)
