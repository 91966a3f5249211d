"""Setting the scene, straight in a club's database. These run in the club's own shell."""

import copy
from datetime import timedelta
from itertools import cycle, islice

from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from knox.models import AuthToken

from games.coach.models import Review
from games.models import LogEntry, Match
from games.terms import Terms
from ginclub.accounts.models import Player
from ginclub.ids import new_id
from ginclub.notices.models import Notice, NoticeKind
from lobby.afterword.models import Kudos
from lobby.invitations.offers import invite
from lobby.models import State
from lobby.talk.models import Remark
from tests.harness.matches import new_match, play_out, play_turn, resign
from tests.harness.programs import eventually
from tests.harness.work import copies

BATCH = 500
MATCHES_A_PLAYER = 20


def _new_players(count, prefix):
    names = [f"{prefix}{new_id()[:10]}" for _ in range(count)]
    players = Player.objects.bulk_create(
        Player(name=name, name_key=name, email=f"{name}@example.org", language="en")
        for name in names
    )
    EmailAddress.objects.bulk_create(
        EmailAddress(user=player, email=player.email, primary=True, verified=True)
        for player in players
    )
    return players


def _credentials(player):
    client = Client()
    client.force_login(player)
    token = AuthToken.objects.create(player)[1]
    return {"token": token, "session": client.cookies["sessionid"].value}


def tables(count, each=1):
    """So many new pairs, with `each` new matches to 500 a pair."""
    found = []
    for _ in range(count):
        with transaction.atomic():
            pair = _new_players(2, "client")
            seats = list(map(_credentials, pair))
            for _ in range(each):
                match = new_match(*pair, secret=new_id().encode().hex().ljust(64, "0"), target=500)
                found.append({"id": match.pk, "turn": match.turn, "seats": seats})
    return found


def _changed(row, **fields):
    twin = copy.copy(row)
    for name, value in fields.items():
        setattr(twin, name, value)
    return twin


def fill(count):
    """Running matches among players of their own, each with its log and its reminders."""
    model = new_match(*_new_players(2, "model"))
    for _ in range(4):
        model = play_turn(model)
    log = list(model.log.all())
    reminders = list(Notice.objects.filter(topic=model.place, kind=NoticeKind.REMINDER))
    for _ in range(0, count, BATCH):
        with transaction.atomic():
            players = _new_players(2 * BATCH // MATCHES_A_PLAYER, "member")
            pairs = [
                (players[n % len(players)], players[n % len(players) - 1]) for n in range(BATCH)
            ]
            matches = [_changed(model, id=new_id(), host=a, guest=b) for a, b in pairs]
            Match.objects.bulk_create(matches)
            LogEntry.objects.bulk_create(
                _changed(entry, match=match) for match in matches for entry in log
            )
            Notice.objects.bulk_create(
                _changed(
                    notice,
                    pk=None,
                    player=match.player_at(match.turn),
                    topic=match.place,
                    facts=notice.facts | {"match": match.pk},
                )
                for match in matches
                for notice in reminders
            )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, over the months
    return model.version


def bring_due(count, seconds, version):
    """Deadlines of matches from `fill` that now fall together, so many seconds from now."""
    untouched = Match.objects.filter(version=version, host__name__startswith="member")
    ids = list(untouched.values_list("pk", flat=True)[:count])
    now, allowance = timezone.now(), timedelta(seconds=seconds)
    turn = {"turn_started_at": now, "allowance": allowance, "deadline": now + allowance}
    for start in range(0, count, BATCH):
        Match.objects.filter(pk__in=ids[start : start + BATCH]).update(**turn)
    return {"ids": ids, "deadline": turn["deadline"].timestamp()}


def settled_at(ids, version):
    """When the clock played each of these turns, for those that it has."""
    first = LogEntry.objects.filter(match__in=ids, number=version)
    return [at.timestamp() for at in first.values_list("at", flat=True)]


def backlog():
    return Notice.objects.filter(due_at__lte=timezone.now()).count()


def play_hands():
    """Two long matches, whose hands give the coach a minute's work or more."""
    for _ in range(2):
        with transaction.atomic():
            play_out(new_match(*_new_players(2, "pupil"), target=500))
            set_coach_to_work(False)


def set_coach_to_work(wanted):
    """Gives how many reviews it had left."""
    reviews = Review.objects.filter(player__name__startswith="pupil")
    left, now = reviews.exclude(due_at=None).count(), timezone.now()
    reviews.update(due_at=now if wanted else None)
    if wanted:
        eventually(lambda: reviews.ready().exists(), every=0.2, what="the coach to begin")
    return left


def admin_of(members):
    admin, *_ = _new_players(members, "member")
    Player.objects.filter(pk=admin.pk).update(is_admin=True)
    return _credentials(admin)


@transaction.atomic
def busy_member(running=200, ended=5_000):
    """Each ended match has its invitation, two remarks, warm words and five hands' reviews."""
    member, *partners = _new_players(201, "busy")
    for partner in islice(cycle(partners), running):
        model = play_turn(new_match(member, partner))
    model = resign(model, member)
    guests = [{"guest_id": partner.pk} for partner in islice(cycle(partners), ended)]
    matches, now = copies(model, guests), timezone.now()
    accepted = [{"state": State.ACCEPTED, "match_id": match.pk} for match in matches]
    copies(invite(host=member, terms=Terms()), accepted)
    said = {"speaker": member, "text": "Good luck"}
    Remark.objects.bulk_create(Remark(match=match, **said) for match in matches * 2)
    words = {"giver": member, "text": "Well played", "carries_points": True}
    Kudos.objects.bulk_create(
        Kudos(match=one, receiver_id=one.guest_id, **words) for one in matches
    )
    Review.objects.bulk_create(
        Review(match=match, player=member, hand=hand, played_at=now)
        for match in matches
        for hand in range(1, 6)
    )
    return _credentials(member) | {"name": member.name}
