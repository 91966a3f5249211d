from django.urls import path

from games.pages import side_views, table_views

urlpatterns = [
    path("matches/<slug:match_id>/", table_views.table, name="match"),
    path("matches/<slug:match_id>/move/", table_views.move, name="move"),
    path("matches/<slug:match_id>/seen/", table_views.seen, name="showdown_seen"),
    path("matches/<slug:match_id>/arrange/", table_views.arrange, name="arrange"),
    path("matches/<slug:match_id>/gift/", table_views.gift, name="gift"),
    path("matches/<slug:match_id>/hands/<int:number>/", table_views.hand, name="hand"),
    path("matches/<slug:match_id>/sheet/", side_views.score_sheet, name="score_sheet"),
    path("matches/<slug:match_id>/options/", side_views.options, name="match_options"),
    path("matches/<slug:match_id>/notes/", side_views.notes, name="match_notes"),
    path("matches/<slug:match_id>/look/", side_views.look, name="table_look"),
    path("matches/<slug:match_id>/patience/", side_views.patience, name="patience"),
    path("turns-waiting/", table_views.turns_waiting, name="turns_waiting"),
    path("settings/away/", side_views.away, name="away"),
]
