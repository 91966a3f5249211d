"""What a page costs: its CPU time over that of a do-nothing signed-in page, in this process."""

import cProfile
import pstats
import time
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, count
from statistics import median
from urllib.parse import urlencode

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, transaction
from django.middleware.csrf import get_token
from django.test import RequestFactory, override_settings
from django.urls import reverse
from django.utils.crypto import get_random_string

from games.bots.levels import Level, choose
from games.models import ClubPlayer
from games.play.notebook import mark_seen
from games.rules.cards import NAMES
from games.terms import Terms
from ginclub.accounts.models import Player
from ginclub.celery import app
from ginclub.models import Pulse
from ginclub.operations.upgrade import prepare_data
from ginclub.state import uptime
from ginclub.sweeps import SWEEPS
from lobby.afterword.kudos import give_kudos
from lobby.afterword.models import Kudos
from lobby.invitations.board import TABLES_IN_THE_LOBBY
from lobby.invitations.lengths import USUAL_TERMS
from lobby.invitations.offers import invite
from lobby.live import lobby_stamps
from lobby.models import Block, Invitation, State
from lobby.talk.remarks import say
from tests.benchmarks.speed.figures import Figure, times_ratio
from tests.harness.matches import fresh, new_match, play_out, play_turn, resign
from tests.harness.players import make_player, pages
from tests.harness.work import copies

ROUNDS, WARM_UP = 200, 20
NOTHING = "/nothing/"
HEADERS = {"Accept-Encoding": "gzip", "Host": "localhost"}
PILE = 20_000
_numbers = count()


class Browser:
    """Makes a signed-in player's requests, as a server would hand them to Django."""

    def __init__(self):
        self.player = make_player(f"player{next(_numbers)}", language="en")
        self.token = get_random_string(32)
        session = pages(self.player).cookies["sessionid"].value
        cookies = f"sessionid={session}; csrftoken={self.token}"
        self.factory = RequestFactory(headers=HEADERS | {"Cookie": cookies})

    def get(self, path):
        return self.factory.get(path).environ

    def post(self, path, form):
        """As htmx does. A page carries a token of its own each time that it is drawn."""
        token = get_token(self.factory.get(path, CSRF_COOKIE=self.token))
        body = urlencode(form | {"csrfmiddlewaretoken": token})
        kind = "application/x-www-form-urlencoded"
        headers = {"HX-Request": "true", "HX-Target": "table"}
        return self.factory.post(path, body, kind, headers=headers).environ


def _under_way(host, guest, turns, **rules):
    """A match in which it is the host's turn, after about so many."""
    match = new_match(host.player, guest.player, **rules)
    while turns > 0 or match.turn:
        match, turns = play_turn(match), turns - 1
    return match


def _over_and_over(browser, path):
    _let_the_workers_finish()
    while True:
        yield browser.get(path)


def _let_the_workers_finish():
    app.loader.import_default_modules()
    for name, entry in app.conf.beat_schedule.items():
        if entry["schedule"] <= 60:
            SWEEPS[name]()


def _busy_member(**rules):
    me = Browser()
    for number in range(16):
        match = _under_way(me, Browser(), turns=4, **rules)
        if number % 2:
            play_turn(match)
    _hosts()
    return me


@cache
def _hosts():
    return [invite(host=Browser().player, terms=USUAL_TERMS, public=True) for _ in range(3)]


def lobby(**rules):
    return _over_and_over(_busy_member(**rules), "/")


def lobby_of_five():
    return lobby(hands_at_once=5)


def table(**rules):
    me = Browser()
    return _over_and_over(me, _under_way(me, Browser(), turns=6, **rules).get_absolute_url())


def table_of_five():
    return table(hands_at_once=5)


def move():
    seats = Browser(), Browser()
    match = _under_way(*seats, turns=2, target=500)
    while True:
        match = fresh(match)
        chosen = choose(Level.REGULAR, match.view(match.turn), None)
        form = {"action": chosen.action.value, "version": match.version, "sure": "yes"}
        form |= {} if chosen.card is None else {"card": NAMES[chosen.card]}
        yield seats[match.turn].post(f"{match.get_absolute_url()}move/", form)
        assert fresh(match).version > match.version, "the move was refused"


@cache
def _finished():
    me, partner = Browser(), Browser()
    match = new_match(me.player, partner.player)
    for one in (me, partner):
        say(match=match, speaker=one.player, text="Good luck")
    match = play_out(match)
    for one in (me, partner):
        give_kudos(match=match, giver=one.player, text="Well played")
    mark_seen(match=match, player=me.player, hands=len(match.position.sheet.lines))
    return me, match.get_absolute_url()


def summary():
    return _over_and_over(*_finished())


def replay():
    me, path = _finished()
    pages(me.player).get(f"{path}replay/?hand=2")
    return _over_and_over(me, f"{path}replay/?hand=2&step=5")


PAGES = {
    "lobby": (lobby, "The home page, 16 matches and 3 open tables", 8),
    "lobby_of_five": (lobby_of_five, "The home page, with five hands in each", 8),
    "table": (table, "The table", 7),
    "table_of_five": (table_of_five, "The table, with five hands", 8.5),
    "move": (move, "A move from the page", 7),
    "summary": (summary, "A finished match's page", 10),
    "replay": (replay, "A step of its replay", 10),
}


@cache
def _django():
    override_settings(ROOT_URLCONF=f"{__package__}.urls").enable()
    prepare_data()
    return WSGIHandler()


def _answer(django, request):
    response = django(request, lambda status, headers: None)
    b"".join(response)
    response.close()
    assert response.status_code == 200, f"{request['PATH_INFO']} gave {response.status_code}"


def _cpu_time(django, request):
    began = time.thread_time()
    _answer(django, request)
    return time.thread_time() - began


@contextmanager
def _queries():
    made = []

    def note(execute, sql, *rest):
        made.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield made


def _with_heartbeats(requests):
    first = next(requests)
    Pulse.objects.all().delete()  # or the time that the scene took would count as an outage
    for request in chain([first], requests):
        uptime.beat("web_at")
        uptime.beat("clock_at")
        yield request


def cost(name, *, profile=False):
    django, (scene, title, target) = _django(), PAGES[name]
    requests, anyone = _with_heartbeats(scene()), Browser()
    pairs = [
        (_cpu_time(django, next(requests)), _cpu_time(django, anyone.get(NOTHING)))
        for _ in range(WARM_UP + ROUNDS)
    ]
    over, under = map(median, zip(*pairs[WARM_UP:], strict=True))
    request = next(requests)
    with _queries() as queries:
        _answer(django, request)
    if profile:
        print(*queries, sep="\n")
        _profile(django, requests)
    detail = f"{over * 1000:.1f} ms over {under * 1000:.2f} ms; {len(queries)} queries"
    yield Figure(title, over / under, detail, at_most=target)


def _profile(django, requests):
    profiler = cProfile.Profile()
    for _ in range(20):
        profiler.runcall(_answer, django, next(requests))
    pstats.Stats(profiler).sort_stats("cumulative").print_stats(r"^(?!.*site-packages)", 45)


def nothing():
    """The yardstick itself, over the same page behind only Django's session and sign-in."""
    django, anyone = _django(), Browser()
    least = [name for name in settings.MIDDLEWARE if ".sessions." in name or ".auth." in name]
    with override_settings(MIDDLEWARE=least):
        bare = WSGIHandler()
    pairs = [
        (_cpu_time(django, anyone.get(NOTHING)), _cpu_time(bare, anyone.get(NOTHING)))
        for _ in range(ROUNDS)
    ]
    over, under = map(median, zip(*pairs, strict=True))
    detail = f"{over * 1000:.2f} ms over {under * 1000:.2f} ms"
    yield Figure("The do-nothing page over Django's own", over / under, detail, at_most=1.35)


def _taking_turns(django, over, under, rounds):
    """The median CPU time of each of two kinds of request."""
    pairs = [(_cpu_time(django, over()), _cpu_time(django, under())) for _ in range(rounds)]
    return map(median, zip(*pairs, strict=True))


def schema():
    django, visitor = _django(), RequestFactory(headers=HEADERS)
    document, page = (
        lambda path=path: visitor.get(path).environ
        for path in ("/api/v1/schema/", reverse("account_login"))
    )
    over, under = _taking_turns(django, document, page, ROUNDS)
    yield times_ratio("The API's schema over the sign-in page", over, under, at_most=1)


def pile():
    """A lobby beside one member with 20,000 of everything, and beside the same with one of each."""
    django, me, hoarder = _django(), _busy_member(), Browser().player
    ended = resign(_under_way(me, Browser(), turns=2), me.player)
    between = {"host_id": hoarder.pk, "guest_id": Browser().player.pk}
    models = [
        invite(host=hoarder, terms=Terms(), **guest)
        for guest in ({"public": True}, {"opponent": me.player}, {})
    ]
    models += [new_match(hoarder, guest) for guest in (ClubPlayer.NOVICE, Browser().player)]

    def over_nothing():
        lobby, nothing = partial(me.get, "/"), partial(me.get, NOTHING)
        over, under = _taking_turns(django, lobby, nothing, ROUNDS // 2)
        return over / under

    usual = over_nothing()
    with transaction.atomic():
        for row in models:
            copies(row, [{}] * PILE)
        words = {"giver": hoarder, "receiver_id": between["guest_id"], "carries_points": False}
        matches = copies(ended, [between] * PILE)
        Kudos.objects.bulk_create(Kudos(match=match, **words) for match in matches)
        names = [f"blocked{number}" for number in range(PILE)]
        others = Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)
        Block.objects.bulk_create(Block(player=hoarder, other=other) for other in others)
    beside = over_nothing()
    name = f"A lobby beside one member's {PILE:,} of everything"
    yield Figure(name, beside / usual, f"{beside:.1f} over {usual:.1f}", at_most=1.5)


def refetches():
    """An open lobby fetches itself again when its stamp changes."""
    _django()
    Invitation.objects.all().close(State.WITHDRAWN)
    _hosts.cache_clear()
    viewers = [str(Browser().player.pk) for _ in range(50)]

    def woken_by_a_new_table():
        before = lobby_stamps(viewers)
        invite(host=Browser().player, terms=Terms(), public=True)
        after = lobby_stamps(viewers)
        return sum(before[viewer] != after[viewer] for viewer in viewers)

    *shown, unshown = (woken_by_a_new_table() for _ in range(TABLES_IN_THE_LOBBY + 1))
    assert set(shown) == {len(viewers)}
    name = "Lobbies fetched for a table that they do not show"
    yield Figure(name, unshown, f"of {len(viewers)}", at_most=0)
