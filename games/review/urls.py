from django.urls import path

from games.review import views

urlpatterns = [
    path("matches/<slug:match_id>/replay/", views.replay, name="replay"),
    path("matches/<slug:match_id>/check/", views.check_deal, name="check_deal"),
    path("matches/<slug:match_id>/record/", views.download_record, name="download_record"),
    path("matches/<slug:match_id>/share/", views.share, name="share_replay"),
    path("next-commitment/", views.next_commitment, name="next_commitment"),
    path("replays/<slug:token>/", views.shared_replay, name="shared_replay"),
]
