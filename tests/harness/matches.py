"""Matches in the test's own process, and a plain way to play one through the API."""

from unittest import mock

from games.bots.levels import Level, choose
from games.models import Match
from games.play.moves import play_move, start_match
from games.rules.cards import DECK, parse_card, parse_cards
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action, Deal
from games.rules.fair_deal import Seed
from games.rules.variants import read_rules
from games.terms import Terms

SECRET = "5e" * 32


def stacked_deck(first, second, rest=""):
    """The non-dealer's ten, the dealer's ten, then the upcard and the top of the stock."""
    named = [parse_card(name) for name in f"{first} {second} {rest}".split()]
    return (*named, *(card for card in DECK if card not in named))


def new_match(
    host, guest, *, deck=None, secret=SECRET, pace="daily", on_timeout="pass", rated=False,
    in_championship=False, **rules
):  # fmt: skip
    """With the default secret, or a `deck` (or a list) for the opening hands, the host is first."""
    terms = Terms(pace, on_timeout, read_rules(rules), rated)
    seats = {"host": host, "guest": guest, "terms": terms, "secret": secret, "entropy": ("", "")}
    seats["in_championship"] = in_championship
    if deck is None:
        return start_match(**seats)
    decks = deck if isinstance(deck, list) else [deck] * terms.rules.hands_at_once
    deals = [Deal(number % 2, one) for number, one in enumerate(decks, 1)]
    with mock.patch.object(Seed, "next_deal", side_effect=deals):
        return start_match(**seats)


def fresh(match):
    return Match.objects.with_players().get(pk=match.pk)


def play(match, *plays):
    """`play(match, "draw_stock", "discard Kd")`, each by whoever's turn it is."""
    match = fresh(match)
    for text in plays:
        action, *card = text.split()
        match = _move(match, Action(action), parse_card(*card) if card else None)
    return match


def _move(match, action, card):
    player = match.player_at(match.turn)
    return play_move(
        match_id=match.pk, player=player, version=match.version, action=action, card=card
    )


def play_turn(match):
    """One whole turn, sensibly."""
    match = fresh(match)
    turn = match.turn_version
    while match.turn_version == turn:
        move = choose(Level.REGULAR, match.view(match.turn), None)
        match = _move(match, move.action, move.card)
    return match


def play_out(match):
    while match.is_running:
        match = play_turn(match)
    return match


def resign(match, player):
    return play_move(match_id=match.pk, player=player, version=None, action=Action.RESIGN)


def sensible_play(seen):
    """The body of a move, from the API's JSON alone: least deadwood, and knock at once."""
    held = parse_cards(" ".join(seen["hand"]))

    def deadwood_after(play):
        if "card" in play:
            return least_deadwood(held ^ parse_cards(play["card"])), play["action"] != "knock"
        return 0, play["action"] == "draw_upcard"

    return min(seen["legal"], key=deadwood_after) | {"version": seen["version"]}


def sit_down(host, guest, **terms):
    """Two API callers start a match. Its JSON comes back as the guest sees it."""
    invitation = host.post("invitations/", terms).json()
    return guest.post(f"invitations/{invitation['id']}/accept/").json()


def take_turn(callers, match_id):
    """One whole turn through the API. `callers` are by seat."""
    seat = callers[0].get(f"matches/{match_id}/").json()["turn"]
    seen = callers[seat].get(f"matches/{match_id}/").json()
    while True:
        move = sensible_play(seen)
        answer = callers[seat].post(f"matches/{match_id}/moves/", move)
        assert answer.status_code == 200, answer.json()
        seen = answer.json()
        alone = seen["rules"].get("hands_at_once", 1) == 1
        if seen["turn"] != seat or (alone and not move["action"].startswith("draw")):
            return seen
