"""What makes the site an app that can be installed."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ginclub.state import identity

ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable"))
OFFLINE_NEEDS = ("css/base.css", "css/parts.css", "img/mark.svg")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/app/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "id": "/",
        "name": identity.club_name(),
        "short_name": identity.club_name(),
        "description": _("Gin rummy by correspondence"),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f7f1e5",
        "theme_color": "#163f31",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, to cover the whole site. A browser installs it anew when these bytes change."""
    club = {
        "name": identity.club_name(),
        "language": get_language(),
        "offline": reverse("offline"),
        "offlineNeeds": [static(name) for name in OFFLINE_NEEDS],
        "icon": static("img/app/icon-192.png"),
        "badge": static("img/app/badge-96.png"),
    }
    scripts = [static(f"notices/{name}.js") for name in ("subscription", "worker")]
    script = f"const club = {json.dumps(club)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/offline.html")
