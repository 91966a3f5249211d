from django import template

from lobby.talk import remarks
from lobby.talk.models import Remark

register = template.Library()
register.simple_tag(remarks.conversation_at)


@register.filter
def remark_words(remark: Remark) -> str:
    return remarks.PHRASES.read(remark.phrase, remark.text)


@register.simple_tag
def talk_rules() -> dict[str, object]:
    return {"phrases": remarks.PHRASES.offered(), "longest": remarks.LONGEST}
