from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularSwaggerSplitView

from ginclub.api.document import document
from ginclub.api.errors import unknown_address
from ginclub.api.events import Events

# Swagger UI draws its icons with inline styles and data URLs. Its scripts stay under the policy.
relaxed = csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"]})

urlpatterns = [
    path("events/", Events.as_view()),
    path("schema/", document, name="schema"),
    path("docs/", relaxed(SpectacularSwaggerSplitView.as_view()), name="api_docs"),
    # Also keeps Django from answering a POST that lacks its slash with a redirect.
    re_path("", csrf_exempt(unknown_address), name="api_unknown"),
]
