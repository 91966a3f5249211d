import re

from games.models import ClubPlayer, Match
from ginclub import ids
from ginclub.accounts.models import Player
from ginclub.state.places import PLACES
from lobby.invitations.offers import withdraw
from lobby.models import Invitation
from tests.harness.matches import new_match, play, play_out, play_turn, resign
from tests.harness.players import make_player, pages
from tests.harness.work import copies, queries_of, work_of
from tests.lobby.offers import offer, rows, stamp


def strangers(count):
    names = [ids.new_id() for _ in range(count)]
    return Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)


def test_an_empty_lobby_offers_ways_to_play(north):
    lobby = pages(north).get("/").text
    for words in ("Invite a friend", "Find me a partner", "New to gin?"):
        assert words in lobby
    assert "Play a club player" in lobby
    assert "Nothing here" in pages(north).get("/lobby/past/").text
    assert pages(north).get("/lobby/other/").status_code == 404


def test_mine_to_move_come_first_by_nearest_deadline(north, south, clock):
    past = resign(new_match(north, south), south)
    waiting = new_match(south, north)
    clock.run(hours=1)
    sooner = play_turn(new_match(south, north))
    clock.run(hours=1)
    later, live = new_match(north, south), new_match(north, south, pace="live")
    table, sent = offer(south, public=True), offer(north)
    invited = offer(south, opponent=north)
    expected = [live, sooner, later, waiting, invited, sent, table, past]
    assert rows(north) == [row.pk for row in expected]


def test_a_row_shows_an_owed_discard_to_the_one_who_owes_it(north, south):
    match = new_match(north, south)
    assert "Discard owed" not in pages(north).get("/").text
    play(match, "draw_upcard")
    assert "Discard owed" in pages(north).get("/").text
    assert "Discard owed" not in pages(south).get("/").text


def test_a_row_shows_the_readers_score_first(north, south):
    match = play_out(new_match(north, south, target=1))
    scores = []
    for player in (match.player_at(match.winner), match.player_at(1 - match.winner)):
        [score] = re.findall(r"yours first: </span>(.*?)</b>", pages(player).get("/").text)
        scores.append([int(points) for points in re.findall(r"\d+", score)])
    assert scores[0] == scores[1][::-1]
    assert scores[0][0] > scores[0][1]


def test_a_club_player_is_marked_as_a_program(north):
    new_match(north, ClubPlayer.NOVICE)
    assert re.search(r"Novice</span>\s*<span class=.tag.>program<", pages(north).get("/").text)


def test_300_matches_take_as_many_queries_as_3(north, south):
    mine, waiting = new_match(north, south), new_match(south, north)
    past = resign(new_match(north, south), south)
    table = offer(south, public=True)
    browser = pages(north)
    browser.get("/")
    few = queries_of(lambda: browser.get("/"))
    others = strangers(99)
    for row, seat in ((mine, "guest"), (waiting, "host"), (past, "guest")):
        copies(row, [{f"{seat}_id": other.pk} for other in others])
    copies(table, [{"host_id": other.pk} for other in others[:45]])
    assert len(queries_of(lambda: browser.get("/"))) == len(few)


def test_every_one_of_520_matches_can_be_reached_and_one_more_begun(north, south):
    for match in (new_match(north, south), new_match(south, north)):
        copies(match, [{}] * 259)
    browser, reached = pages(north), []
    ahead = re.findall(r'href="(/lobby/[\w-]+/)"', browser.get("/").text)
    for path in ahead:
        page = browser.get(path).text
        reached += re.findall(r'id="match-([\w-]+)"', page)
        following = re.findall(r'rel="next" href="(.*?)"', page)
        ahead += [path.partition("?")[0] + query for query in following]
    assert sorted(reached) == sorted(Match.objects.values_list("pk", flat=True))
    assert browser.post("/play/").status_code == 302


def test_the_lobby_hears_of_its_own_news_only(north, south):
    east, match = make_player("east"), new_match(north, south)

    def is_news(action):
        before = stamp(north)
        action()
        return stamp(north) != before

    assert is_news(lambda: play_turn(match))
    assert is_news(lambda: resign(match, south))
    assert is_news(lambda: new_match(east, north))
    assert is_news(lambda: offer(east, public=True))
    assert is_news(lambda: withdraw(invitation_id=Invitation.objects.get().pk, player=east))
    assert is_news(lambda: offer(east, opponent=north))
    assert not is_news(lambda: offer(east, opponent=south))
    assert not is_news(lambda: play_turn(new_match(east, south)))


def test_nobody_watches_anothers_lobby_invitation_or_rematch(north, south):
    match = new_match(north, ClubPlayer.NOVICE)
    for kind, key in (("lobby", north.pk), ("invitation", offer(north).pk), ("rematch", match.pk)):
        admits = PLACES[kind].admits
        assert (admits(north.pk, str(key)), admits(south.pk, str(key))) == (True, False)


def test_the_lobbys_work_does_not_grow_with_the_clubs_matches(north, south):
    running, others = new_match(north, south), strangers(200)
    new_match(south, north)
    resign(new_match(north, south), south)
    accepted = offer(south, club_player=ClubPlayer.NOVICE)
    offer(south, public=True)
    browser = pages(north)

    def work_after_adding(count):
        seats = [(others[n % 199].pk, others[n % 199 + 1].pk) for n in range(count)]
        matches = copies(running, [{"host_id": a, "guest_id": b} for a, b in seats])
        copies(accepted, [{"host_id": one.host_id, "match_id": one.pk} for one in matches])
        return work_of(lambda: browser.get("/"))

    assert work_after_adding(1000) * 1.25 >= work_after_adding(2000)


def test_an_open_lobby_and_the_count_of_turns_read_no_past_match(north, south):
    new_match(north, south)
    past = resign(new_match(north, south), south)

    def work_after_adding(count):
        copies(past, [{}] * count)
        return work_of(lambda: (stamp(north), Match.objects.waiting_for(north).count()))

    assert work_after_adding(1000) * 1.25 >= work_after_adding(2000)
