"""Every route of the club's own."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="/"):
    """Each route as written, such as `/matches/<slug:match_id>/`. Django's admin counts as one."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver) and pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, route)
        else:
            yield route
