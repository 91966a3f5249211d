import pytest

from games.rules.entries import Deal, Extension
from games.rules.position import Ending, apply, start
from games.rules.refusal import Refusal
from games.rules.showdown import Result
from games.rules.variants import Rules, Variant
from tests.games.rules.table import (
    RAGGED,
    READY,
    dealt,
    deck,
    draw_and_discard,
    played,
    refusal,
    with_points,
)


def hands(winners, **rules):
    """A match in which these seats each win 62 points by a knock. A dash is a void hand."""
    position = start(Rules(**rules))
    for winner in winners.split():
        dealer = 1 if position.next_dealer is None else position.next_dealer
        if winner == "-":
            position = played(apply(position, Deal(dealer, deck())), "pass, pass")
            position = draw_and_discard(position, turns=29)
        elif int(winner) == dealer:
            position = apply(position, Deal(dealer, deck(RAGGED, READY)))
            position = played(position, "pass, take, knock 2c")
        else:
            position = played(apply(position, Deal(dealer, deck())), "take, knock 2c")
    return position


def points(position):
    return [line.points for line in position.sheet.lines]


def test_the_deal_alternates_except_after_a_void_hand():
    assert [hands(winners).next_dealer for winners in ("0", "0 1", "0 -")] == [0, 1, 0]
    with pytest.raises(Refusal, match="wrong_dealer"):
        apply(hands("0"), Deal(1, deck()))


def test_there_is_no_deal_in_mid_hand_and_no_play_between_hands():
    with pytest.raises(Refusal, match="hand_not_over"):
        apply(dealt(), Deal(1, deck()))
    assert refusal(hands("0"), "pass", seat=1) == "deal_first"


def test_the_first_to_reach_the_target_wins():
    assert hands("0", target=63).winner is None
    assert (hands("0", target=62).winner, hands("0", target=62).ended_by) == (0, Ending.SCORE)


def test_bonuses_are_added_only_at_the_end():
    assert hands("0 1").sheet.games[0].totals is None
    assert hands("0 1 0").sheet.games[0].totals == [124 + 100 + 2 * 25, 62 + 25]


def test_the_game_bonus_doubles_if_the_loser_won_no_hand():
    assert hands("1 1").sheet.games[0].totals == [0, 124 + 200 + 2 * 25]


def test_a_defender_who_reaches_the_target_by_an_undercut_wins_the_match_and_its_bonus():
    position = with_points(dealt(second="Th Jh Qh Ts Js Qs 5c 6c 7c Ad"), 99, 66)
    position = played(position, "take, knock 2c")
    assert (position.sheet.lines[0].result, position.winner) == (Result.UNDERCUT, 1)
    assert position.sheet.games[0].totals == [99, 100 + 200 + 25]


def test_a_void_hand_does_not_decide_a_match_to_one_point():
    assert hands("-", target=1).winner is None
    assert hands("- 1", target=1).winner == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_may_resign_on_either_turn_and_there_are_no_bonuses(seat):
    position = played(dealt(), "resign", seat)
    assert (position.winner, position.ended_by) == (1 - seat, Ending.RESIGNATION)
    assert position.sheet.games[0].totals is None


def test_nothing_follows_the_end():
    assert refusal(hands("0 0"), "resign", seat=0) == "match_over"


def test_an_extension_changes_nothing():
    assert apply(dealt(), Extension()) == dealt()


def test_in_oklahoma_the_first_upcard_sets_the_limit():
    def knock_with_four(upcard):
        position = dealt(
            READY.replace("2c", "4d"), upcard=upcard, stock="8c", variant=Variant.OKLAHOMA
        )
        return played(position, "pass, pass, draw")

    assert played(knock_with_four("4s"), "knock 8c").sheet.lines[0].winner == 0
    assert refusal(knock_with_four("3d"), "knock 8c") == "too_much_deadwood"


def test_in_oklahoma_an_ace_allows_gin_only():
    position = dealt(upcard="Ah", stock="8c 4s", variant=Variant.OKLAHOMA)
    assert refusal(position, "take, knock 2c") == "gin_only"
    position = played(position, "take, discard 2c, draw, discard 8c, draw, knock Ah")
    assert position.sheet.lines[0].result is Result.GIN


@pytest.mark.parametrize(("upcard", "score"), [("Ks", 124), ("Kd", 62)])
def test_doubled_spades_go_by_the_first_upcard(upcard, score):
    assert points(played(dealt(upcard=upcard, double_spades=True), "take, knock 2c")) == [score]


def test_big_gin_scores_its_own_bonus_with_no_layoffs():
    position = dealt(
        READY.replace("2c", "4s"), RAGGED.replace("Kh", "9h"), upcard="7h", big_gin_bonus=31
    )
    [line] = played(position, "take, knock").sheet.lines
    assert (line.result, line.points) == (Result.BIG_GIN, 71 + 31)


def test_big_gin_needs_all_eleven_cards():
    assert refusal(dealt(upcard="4s", big_gin_bonus=31), "take, knock") == "not_big_gin"


def test_the_streak_bonus_starts_at_the_third_hand_in_a_row():
    assert points(hands("0 0 0 0 1 0", target=500, streak_bonus=5)) == [62, 62, 67, 67, 62, 62]


def test_a_void_hand_breaks_no_streak():
    assert points(hands("0 0 - 0", target=500, streak_bonus=5)) == [62, 62, 0, 67]


def test_the_streak_bonus_is_not_doubled():
    position = hands("0 0", target=500, streak_bonus=5, double_spades=True)
    position = played(apply(position, Deal(1, deck(upcard="Ks"))), "take, knock 2c")
    assert points(position)[-1] == 2 * 62 + 5


def test_in_hollywood_each_hand_won_reaches_one_game_further():
    position = hands("0 1 0 0 0", target=500, variant=Variant.HOLLYWOOD)
    assert [game.points for game in position.sheet.games] == [(248, 62), (186, 0), (124, 0)]


def test_in_hollywood_a_first_win_reaches_the_first_open_game():
    position = hands("0 0 1", variant=Variant.HOLLYWOOD)
    assert [game.points for game in position.sheet.games] == [(124, 0), (62, 62), (0, 0)]


def test_hollywood_goes_on_until_all_three_games_close_and_two_of_them_win():
    assert hands("0 0 0", variant=Variant.HOLLYWOOD).winner is None
    position = hands("0 0 0 1 1", variant=Variant.HOLLYWOOD)
    assert ([game.winner for game in position.sheet.games], position.winner) == ([0, 0, 1], 0)
