from django.urls import path

from games.learn.views import CHAPTERS, learn, read

_PATHS = {"about": "about/"}

urlpatterns = [
    path("learn/", learn, name="learn"),
    *(
        path(_PATHS.get(c.name, f"learn/{c.name}/"), read, {"chapter": c}, name=c.name)
        for c in CHAPTERS
    ),
]
