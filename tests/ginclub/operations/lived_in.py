"""A small club in which a little of everything has happened, and a way to compare two clubs."""

from datetime import time, timedelta

from django.apps import apps
from django.utils import timezone

from games.models import Absence, ClubPlayer, Patience, SeatNotes
from ginclub.operations.backups.tables import stored_models
from ginclub.operations.receivers import note_failure
from ginclub.state import keys, uptime
from lobby.news.models import Reader
from lobby.pairing.models import Call, Wish
from tests.harness.matches import new_match, play_out, play_turn
from tests.harness.players import Api, make_player, pages
from tests.moderation.complaints import appeal, complain, sanctioned

WORDS = 'Спасибо! 🃏 "quoted" \\ and\na second line'


def live_in():
    keys.signing_key()
    uptime.beat("web_at")
    north = make_player("north", is_admin=True, quiet_from=time(23, 30), quiet_until=time(7))
    ivan = make_player("Иван", email="ivan@example.org", language="ru", time_zone="Asia/Omsk")
    judge = make_player("judge", is_moderator=True)
    make_player("gone").delete()
    pages(ivan)

    finished = play_out(new_match(north, ivan, target=1))
    running = play_turn(new_match(ivan, north, variant="oklahoma"))
    new_match(north, ClubPlayer.NOVICE)
    SeatNotes.objects.create(match=running, player=ivan, text=WORDS)
    Patience.objects.create(player=north, partner=ivan)
    soon = timezone.now() + timedelta(days=30)
    Absence.objects.create(player=ivan, start=soon, end=soon + timedelta(days=2))
    note_failure("notice 7")
    Wish.objects.create(player=ivan, matches=3, paused="timeout", chosen_at=timezone.now())
    Call.objects.create(player=north, newcomer=ivan)
    Reader.objects.create(player=judge, due_at=soon, written_on=soon.date(), unanswered=2)
    for player, path, body in (
        (north, "invitations/", {"public": True}),
        (north, f"matches/{running.pk}/talk/", {"text": WORDS}),
        (ivan, f"matches/{finished.pk}/kudos/", {"text": WORDS}),
    ):
        assert Api(player).post(path, body).status_code == 201, path
    appeal(sanctioned(finished, judge, "warning"))
    complain(running, text=WORDS)
    assert Api(ivan).request("PUT", "blocks/judge/").status_code == 204
    return finished, running


def everything():
    """Every row of every table, but for what a restore is meant to change."""
    tables = {}
    for name, model in stored_models(apps).items():
        rows = model._base_manager.order_by("pk")
        rows = rows.exclude(name="last_backup") if name == "ginclub.key" else rows
        tables[name] = list(rows.values_list())
    return tables
