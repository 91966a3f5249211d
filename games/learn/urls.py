from django.urls import path

from games.learn.views import CHAPTERS, read

_PATHS = {"learn": "learn/", "about": "about/"}

urlpatterns = [
    path(_PATHS.get(c.name, f"learn/{c.name}/"), read, {"chapter": c}, name=c.name)
    for c in CHAPTERS
]
