from typing import Any

from django import template

from ginclub.accounts.models import Player
from lobby.afterword import kudos
from lobby.afterword.authority import authority_of, words_this_week
from lobby.afterword.exchange import afterword_of
from lobby.afterword.models import Kudos

register = template.Library()
register.filter("authority", authority_of)
register.simple_tag(afterword_of)

SHOWN_IN_THE_LOBBY = 3


@register.filter
def warm_words(left: Kudos) -> str:
    return kudos.PHRASES.read(left.phrase, left.text)


@register.simple_tag
def club_mood(user: object) -> dict[str, Any]:
    waiting = []
    if isinstance(user, Player):
        unread = Kudos.objects.waiting_for(user).select_related("giver")
        waiting = list(unread.order_by("-at")[:SHOWN_IN_THE_LOBBY])
    return {"this_week": words_this_week(), "waiting": waiting}
