from django import template

from lobby.talk import remarks
from lobby.talk.conversations import conversation_at
from lobby.talk.models import Remark

register = template.Library()
register.simple_tag(conversation_at)


@register.filter
def remark_words(remark: Remark) -> str:
    return remarks.PHRASES.read(remark.phrase, remark.text)
