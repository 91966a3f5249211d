"""A whole championship, with nothing but real beat to start it and to close its stages."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.harness.matches import sensible_play
from tests.harness.programs import eventually

TARGET = 20
STAGE = timedelta(seconds=50)  # on a busy machine, playing in every group takes half of it
LIMIT = 35  # seconds; a first turn's three are over twice the stage, so nobody is halved
CARD_PLAYS = {"pass", "draw_stock", "draw_upcard", "discard", "knock"}


def play(callers, match_id, *, until):
    """Sensibly, while the match runs. The clock may get in first."""
    path = f"matches/{match_id}/"
    seen = callers[0].get(path).json()
    while seen["status"] == "active" and not until(seen):
        caller = callers[seen["turn"]]
        answer = seen["legal"] and caller.post(path + "moves/", sensible_play(seen))
        seen = (answer or caller.get(path)).json()


def read_log(caller, match_id):
    entries, path = [], f"matches/{match_id}/moves/"
    while path:
        page = caller.get(path).json()
        entries += page["results"]
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    return entries


def count_match(caller, match_id, date):
    """Each seat's points and difference, from what one of the two players sees of the match."""
    log = [e for e in read_log(caller, match_id) if datetime.fromisoformat(e["at"]) <= date]
    match = caller.get(f"matches/{match_id}/").json()
    hands = [hand for hand in match["hands"] if hand["points"]]
    hands = hands[: sum(entry["action"] == "knock" for entry in log)]
    lead = sum(hand["points"] * (1, -1)[hand["winner"]] for hand in hands)
    plays = [e["seat"] for e in log if e["action"] in CARD_PLAYS and e.get("by") != "clock"]
    if log[-1]["action"] in ("resign", "timeout"):
        losers = {log[-1]["seat"]}
    elif not (losers := {0, 1} - set(plays)):
        lead = max(-TARGET, min(TARGET, lead))
        return [((d > 0) + (d == 0) / 2, d) for d in (lead, -lead)]
    return [(0, -TARGET) if seat in losers else (1, TARGET) for seat in (0, 1)]


def count_group(group, date, members):
    results = {}
    for match in group["matches"]:
        names = match["players"]
        counted = count_match(members[names[0] or names[1]], match["id"], date)
        results |= dict(zip([tuple(names), tuple(names[::-1])], counted, strict=True))
    lots = {row["name"]: row["lot"] for row in group["standings"]}
    assert len(results) == 2 * len(group["matches"]) == len(lots) * (len(lots) - 1)

    def total(name, index, among=lots):
        return sum(results[name, other][index] for other in among if other != name)

    def rank(name):
        tied = [other for other in lots if total(other, 0) == total(name, 0)]
        return -total(name, 0), -total(name, 0, tied), -total(name, 1), lots[name]

    return [(name, total(name, 0), total(name, 1)) for name in sorted(lots, key=rank)]


@pytest.mark.slow
@pytest.mark.once
def test_thirteen_play_to_the_end_and_the_standings_equal_an_independent_count(new_club):
    club = new_club(GINCLUB_DAILY_SECONDS=LIMIT)
    [admin] = club.members("organiser", admin=True)
    members = {member.name: member for member in club.members(*(f"p{n}" for n in range(13)))}
    terms = {
        "name": "Winter Cup",
        "starts_at": (datetime.now(UTC) + timedelta(seconds=4)).isoformat(),
        "stage_days": STAGE / timedelta(days=1),
        "rules": {"target": TARGET, "hands_at_once": 1},
    }
    path = f"championships/{admin.post('championships/', terms).json()['id']}/"
    assert all(member.post(path + "entry/").ok for member in members.values())

    def dealt(number):
        stages = admin.get(path).json()["stages"][number:]
        return stages and all(group["matches"] for group in stages[0]["groups"]) and stages[0]

    groups = eventually(lambda: dealt(0), every=0.2, what="beat to start it")["groups"]
    assert [len(group["standings"]) for group in groups] == [5, 4, 4]
    staller, withdrawer, leaver = (group["standings"][0]["name"] for group in groups)

    def seated(match):
        return [members[name] for name in match["players"]], match["id"]

    def resign(match, name):
        members[name].post(f"matches/{match['id']}/moves/", {"action": "resign"})

    for group, name in zip(groups[1:], (withdrawer, leaver), strict=True):
        won = next(match for match in group["matches"] if name in match["players"])
        resign(won, next(other for other in won["players"] if other != name))
    assert members[withdrawer].request("DELETE", path + "entry/").ok
    assert members[leaver].post("me/deletion/", {"name": leaver}).ok

    *begun, led = (match for match in groups[0]["matches"] if staller in match["players"])
    for match in begun:
        play(*seated(match), until=lambda seen: seen["version"] > 5)
    play(*seated(led), until=lambda seen: seen["hands"])

    absent = {staller, withdrawer, leaver}
    others = [m for group in groups for m in group["matches"] if not absent & set(m["players"])]
    for match in others:
        play(*seated(match), until=lambda seen: seen["version"] > 4)

    club.stop()
    club.start()

    for number, match in enumerate(others):
        resign(match, match["players"][number % 2])

    [final] = eventually(lambda: dealt(1), within=90, every=0.2, what="the date")["groups"]
    *resigned, played_out = final["matches"]
    for match in resigned:
        resign(match, match["players"][0])
    play(*seated(played_out), until=lambda seen: False)
    eventually(lambda: admin.get(path).json()["champion"], every=0.2, what="a champion")

    ended, winners = admin.get(path).json(), []
    for stage in ended["stages"]:
        for group in stage["groups"]:
            counted = count_group(group, datetime.fromisoformat(stage["ends_at"]), members)
            assert [
                (r["name"], r["points"], r["difference"]) for r in group["standings"]
            ] == counted
            winners.append(next(name for name, *_ in counted if name not in (None, withdrawer)))
    assert {row["name"] for row in final["standings"]} == set(winners[:3])
    assert (ended["status"], ended["champion"]) == ("finished", winners[3])
    stalled = ended["stages"][0]["groups"][0]["matches"]
    assert {"date", "no_play"} & {match["decided_by"] for match in stalled}
    audit = club.command("audit")
    assert audit.returncode == 0, audit.stdout
