"""Trying a mistake again, and the daily set of a player's worst."""

from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import zip_longest

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.mistakes import Opponent
from games.coach.choices import seat_history
from games.coach.judging.assessments import Assessment, judge
from games.coach.models import Review
from games.coach.reports import JudgedPlay, lessons_in, mistakes_in
from games.log.records import refuse_if_sealed
from games.models import Match
from games.play.hints import opponent_of
from games.rules.entries import Action, Move, read_entry
from games.rules.hand import Phase
from games.rules.refusal import Refusal
from games.rules.view import SeatView, legal_moves
from games.wording.refusals import against_the_rules
from ginclub.accounts.models import Player
from ginclub.errors import AgainstTheRules, NotFound
from ginclub.state.rate_limits import Rate

SET_SIZE = 5
RECENT_HANDS, RECENT_DAYS = 100, 30
TRIES = Rate("tries", 600, 600, gettext_lazy("You can try %(most)d plays in ten minutes."))


@dataclass(frozen=True)
class Puzzle(JudgedPlay):
    view: SeatView  # just before the mistake
    opponent: Opponent

    def judge(self, move: Move) -> Assessment:
        first, tried = self.assessment, judge(self.view, move, self.opponent)
        return replace(tried, beats_a_sound_knock=first.is_sound_knock and tried.cost <= first.cost)

    @property
    def legal(self) -> list[Move]:
        return legal_moves(self.view)


def recent_mistakes(player: Player) -> list[JudgedPlay]:
    since = timezone.now() - timedelta(days=RECENT_DAYS)
    reviews = Review.objects.filter(player=player, played_at__gte=since).ready()
    return mistakes_in(reviews.order_by("-played_at", "-pk")[:RECENT_HANDS])


def daily_set(player: Player) -> list[JudgedPlay]:
    """A mistake comes back until it is put right on a later day than it was made.

    Each habit has its worst in the set before any has a second. Today's own only fill empty
    places, so that playing on does not change the set.
    """
    today = timezone.localdate(timezone=player.zone).isoformat()

    def made_on(mistake: JudgedPlay) -> str:
        return timezone.localdate(mistake.review.played_at, player.zone).isoformat()

    due = [one for one in recent_mistakes(player) if one.solved_on in (None, today, made_on(one))]
    ordered = []
    for is_new in (False, True):
        lessons = lessons_in([one for one in due if (made_on(one) == today) is is_new])
        for row in zip_longest(*(lesson.plays for lesson in lessons)):
            ordered += sorted(filter(None, row), key=lambda one: -one.assessment.cost)
    return ordered[:SET_SIZE]


def find_puzzle(match: Match, player: Player, number: int) -> Puzzle:
    refuse_if_sealed(match)
    hand = match.log.filter(number=min(number, match.version)).values("hand")
    review = Review.objects.filter(match=match, player=player, hand__in=hand).ready().first()
    if review is None or number not in review.marked_numbers:
        raise NotFound(_("The coach marked no play of yours here."))
    choices = seat_history(match, match.seat_of(player), review.hand).choices
    view = next(one.view for one in choices if one.number == number)
    return Puzzle(review, number, view, opponent_of(match, view.seat))


def read_try(puzzle: Puzzle, action: str, card: str | None) -> Move:
    try:
        move = read_entry({"action": action, "seat": puzzle.view.seat, "card": card or None})
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    if isinstance(move, Move) and move in puzzle.legal:
        return move
    if isinstance(move, Move) and replace(move, action=Action.DISCARD) in puzzle.legal:
        message = _("That would leave too much deadwood for a knock.")
    elif puzzle.view.phase is Phase.DISCARD and not card:
        message = _("Choose a card first.")
    else:
        message = _("The rules do not allow that play here.")
    raise AgainstTheRules("illegal_play", message)


def try_again(*, puzzle: Puzzle, move: Move) -> Assessment:
    """Any play that is about as good as the best puts the mistake right."""
    TRIES.spend(puzzle.review.player_id)
    assessment = puzzle.judge(move)
    if assessment.is_right:
        with transaction.atomic():
            row = Review.objects.filter(pk=puzzle.review.pk)
            for solved in row.select_for_update().values_list("solved", flat=True):
                row.update(solved=solved | {str(puzzle.number): puzzle.today})
    return assessment
