"""Django's admin. An admin may be a player, so nothing here opens another's account."""

import allauth.account.admin  # noqa: F401 - these three register what is unregistered below
import django.contrib.auth.admin  # noqa: F401
import knox.admin  # noqa: F401
from allauth.account.adapter import get_adapter
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy
from knox.models import AuthToken

from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.accounts.signin.ways_in import check_may_be_staff
from ginclub.errors import Conflict
from ginclub.state import identity

# With these an admin could make an opponent's token, or have their sign-in code sent elsewhere.
admin.site.unregister([AuthToken, EmailAddress, Group])
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = lazy(identity.club_name, str)()


class PlayerForm(forms.ModelForm):
    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        if Player.objects.named(name) not in (None, self.instance):
            raise get_adapter().validation_error("username_taken")
        return name

    def clean_is_admin(self) -> bool:
        is_admin: bool = self.cleaned_data["is_admin"]
        if is_admin and not self.instance.is_admin:
            try:
                check_may_be_staff(self.instance)
            except Conflict as refused:
                raise forms.ValidationError(refused.message) from None
        return is_admin


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):
    """To rename a player or make them an admin. Moderators are appointed at the desk."""

    form = PlayerForm
    fields = list_display = ("name", "email", "joined_at", "is_moderator", "is_admin")
    readonly_fields = ("email", "joined_at", "is_moderator")
    list_filter = ("is_moderator", "is_admin")
    search_fields = ("name_key", "email")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.members()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        return super().get_search_results(request, queryset, names.key_of(search_term))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any column can be filtered on, which would spell out the next match's secret.
        return lookup in ("is_moderator__exact", "is_admin__exact")

    def save_model(self, request: HttpRequest, obj: Player, form: PlayerForm, change: bool) -> None:
        obj.save(update_fields=["name", "name_key", "is_admin"])

    def get_readonly_fields(
        self, request: HttpRequest, obj: Player | None = None
    ) -> tuple[str, ...]:
        return (*self.readonly_fields, "is_admin") if obj and obj.is_owner else self.readonly_fields

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        is_another_owner = obj and obj.is_owner and obj != request.user
        return super().has_change_permission(request, obj) and not is_another_owner

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False  # it would skip `player_leaving`, and list the player's complaints first
