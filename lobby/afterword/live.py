"""An open match summary learns when the partner's words have come."""

from collections import Counter
from collections.abc import Collection

from games.live import is_seated
from ginclub.state.places import place
from lobby.afterword.models import Kudos


@place("afterword", admits=is_seated)
def stamps(match_ids: Collection[str]) -> dict[str, str]:
    """Both players get it, so reading, hiding and revoking must leave it as it is."""
    left = Counter(Kudos.objects.filter(match__in=match_ids).values_list("match_id", flat=True))
    return {match_id: str(left[match_id]) for match_id in match_ids}
