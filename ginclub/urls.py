from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from ginclub.me import Me
from ginclub.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    *(path("", include(f"{app}.urls")) for app in settings.GINCLUB_APPS),
    path("api/v1/me/", Me.as_view()),
    *(path("api/v1/", include(f"{app}.api_urls")) for app in settings.GINCLUB_APPS),
    path("api/v1/", include("ginclub.api.urls")),
]

handler400 = "ginclub.web.error_pages.bad_request"
handler403 = "ginclub.web.error_pages.forbidden"
handler404 = "ginclub.web.error_pages.not_found"
handler500 = "ginclub.web.error_pages.server_error"
handler429 = "ginclub.accounts.signin.limits.too_fast"  # for allauth
