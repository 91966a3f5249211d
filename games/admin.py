from django.contrib import admin
from django.http import HttpRequest

from games.models import Match


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):
    """To look only, and never at the position or the secret: an admin may be a player."""

    fields = list_display = ("id", "host", "guest", "club_player", "pace", "status", "started_at")
    list_filter = ("status", "pace")
    list_select_related = ("host", "guest")
    search_fields = ("=id", "host__name", "guest__name")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any column can be filtered on, which would spell out a hand bit by bit.
        return lookup in ("status__exact", "pace__exact")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
