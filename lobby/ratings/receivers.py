from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.signals import audit_requested, match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, helped_in, marked_as_program
from lobby.ratings.api import OwnRatingChangeSerializer, RatingSerializer
from lobby.ratings.changes import Unrated, rate_match, stop_rating
from lobby.ratings.lookup import history_of, rating_of
from lobby.ratings.rebuilding import Rebuilt


@receiver(match_ended)
def rate(match: Match, **kwargs: Any) -> None:
    rate_match(match)


@receiver(helped_in)
def unrate_the_helped(admin: Player, member: Player, **kwargs: Any) -> None:
    """The admin could now sign in as the member, and see their cards."""
    stop_rating(Match.objects.of(admin).of(member), Unrated.HELPED)


@receiver(marked_as_program)
def unrate_a_program(player: Player, **kwargs: Any) -> None:
    stop_rating(Match.objects.of(player), Unrated.PROGRAM)


@receiver(audit_requested)
def audit(**kwargs: Any) -> list[str]:
    return list(Rebuilt().differences())


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {
        "rating": RatingSerializer(rating_of(player)).data,
        "rating_changes": map(
            OwnRatingChangeSerializer().to_representation, history_of(player).iterator(500)
        ),
    }
