"""What the lobby's lists hold, against the API, and when they are fetched again."""

import re
from html import unescape

from games.models import Match
from games.play.expiry import expire_due_turns
from games.wording.labels import card_label
from lobby.invitations.offers import withdraw
from lobby.invitations.rematches import ask_for_rematch
from lobby.members.blocks import block
from lobby.models import Invitation
from tests.harness.matches import fresh, new_match, play, play_turn, resign
from tests.harness.players import Api, make_player, pages
from tests.lobby.offers import ban, listed, offer, rows, stamp


def row(player, match):
    both = "".join(pages(player).get(path).text for path in ("/", "/lobby/waiting/"))
    html = re.search(rf'id="match-{match.pk}".*?</a>', both, re.S)[0]
    return " ".join(unescape(re.sub("<.*?>", " ", html)).split())


def test_a_row_tells_the_last_thing_that_happened(north, south, clock):
    match = new_match(north, south)
    assert "The cards are dealt." in row(north, match)
    play(match, "pass")
    assert "They passed." in row(south, match)
    play(fresh(match), "draw_upcard")
    assert "They took the upcard." in row(north, match)
    match = play_turn(fresh(match))
    card = card_label(match.view(0).upcard)
    assert f"They discarded {card}." in row(north, match)
    assert f"You discarded {card}." in row(south, match)
    play(match, "draw_stock")
    assert "They drew from the stock." in row(south, match)
    clock.run(days=1)
    expire_due_turns()
    assert "The clock played for you in hand 1." in row(north, match)
    assert "The clock played their turn." in row(south, match)
    while not fresh(match).position.sheet.lines:
        play_turn(fresh(match))
    assert re.search(r"you score \d+|south scores \d+", row(north, match))


def test_a_row_counts_the_hands_that_wait_as_the_api_does(north, south):
    match = new_match(north, south, hands_at_once=5)
    for waiting in (3, 2):
        seen = Api(north).get(f"matches/{match.pk}/").json()
        assert sum(hand["turn"] == seen["turn"] for hand in seen["open_hands"]) == waiting
        assert f"{waiting} hands to play" in row(north, match)
        assert f"{waiting} hands for them to play" in row(south, match)
        play(fresh(match), "pass")


def test_the_lists_agree_with_the_api(north, south, clock):
    east, west, gone = (make_player(name) for name in ("east", "west", "gone"))
    for host in (south, east, west, gone):
        offer(host, public=True, pace="live" if host == east else "daily")
        offer(host, opponent=north)
        offer(north, opponent=host)
        new_match(host, north)
        new_match(north, host)
        clock.run(minutes=3)
    block(player=west, other=north)
    ban(gone)
    clock.run(minutes=5)
    assert rows(north, "/lobby/tables/") == listed(north, "tables/")
    assert len(listed(north, "tables/")) == 1
    both = rows(north, "/lobby/invited/") + rows(north, "/lobby/sent/")
    assert sorted(both) == sorted(listed(north, "invitations/"))
    assert rows(north, "/lobby/my-turn/") == listed(north, "matches/?turn=mine")
    assert f'data-stamp="{stamp(north)}"' in pages(north).get("/").text


def test_a_host_is_shown_once_with_the_rest_behind(north, south, clock):
    pest, made = make_player("Пётр Иванович", email="p@example.org"), {}
    for name, guest in (("tables", {"public": True}), ("invited", {"opponent": north})):
        made[name] = []
        for host in [pest] * 12 + [south]:
            made[name].append(offer(host, **guest).pk)
            clock.run(seconds=1)
    assert rows(north) == [made[name][place] for name in ("invited", "tables") for place in (0, 12)]
    both = "".join(pages(north).get(path).text for path in ("/", "/lobby/tables/"))
    links = re.findall(r'class="more small" href="(.*?)"', both)
    assert [rows(north, link) for link in links] == [made["invited"][:12], made["tables"][:12]]


def test_no_lobby_is_fetched_again_for_a_table_that_it_would_not_show(north, clock):
    hosts, tables = [make_player(f"host{number}") for number in range(12)], []
    for host in hosts[:10]:
        tables.append(offer(host, public=True))
        clock.run(seconds=1)
    before = stamp(north)
    behind = [offer(host, public=True) for host in (hosts[0], hosts[10], hosts[11])]
    withdraw(invitation_id=behind[2].pk, player=hosts[11])
    assert stamp(north) == before
    withdraw(invitation_id=tables[3].pk, player=hosts[3])
    assert stamp(north) != before
    assert rows(north)[9] == behind[1].pk


def test_an_open_lobby_whose_session_has_ended_is_sent_to_sign_in(db, client):
    answer = client.get("/", headers={"HX-Request": "true"})
    assert answer.headers["HX-Redirect"].startswith("/accounts/login/")


def within(value):
    """All that a template can reach, short of a model's own relations."""
    yield value
    if hasattr(value, "__dataclass_fields__") and hasattr(value, "__dict__"):
        value = vars(value)
    if isinstance(value, dict):
        value = [one for name, one in value.items() if not str(name).startswith("_")]
    if isinstance(value, list | tuple):
        for one in value:
            yield from within(one)


def test_no_template_gets_a_match_or_an_invitation(north, south):
    running, ended = new_match(north, south), new_match(north, south)
    for match in (running, ended):
        Api(south).post(f"matches/{match.pk}/talk/", {"text": "Hello!"})
    resign(ended, north)
    Api(south).post(f"matches/{ended.pk}/kudos/", {"text": "Thanks"})
    rematch = ask_for_rematch(match_id=ended.pk, player=south)
    offers = [offer(north), offer(south, public=True), rematch]
    paths = ["/", "/lobby/tables/", *(one.get_absolute_url() for one in offers)]
    paths += [f"{running.get_absolute_url()}talk/"]
    paths += [f"{ended.get_absolute_url()}{part}/" for part in ("talk", "tally")]
    answers = [pages(north).get(path) for path in paths]
    answers.append(pages(north).post(f"{ended.get_absolute_url()}afterword/"))
    for answer in answers:
        contexts = answer.context if isinstance(answer.context, list) else [answer.context]
        kinds = set(map(type, within([context.flatten() for context in contexts])))
        assert kinds.isdisjoint({Match, Invitation})
