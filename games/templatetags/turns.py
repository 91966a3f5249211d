from django import template

from games.models import Match

register = template.Library()


@register.simple_tag(takes_context=True)
def count_turns_waiting(context: template.Context) -> int:
    """A page that has counted them itself says so in `turns_waiting`."""
    counted: int | None = context.get("turns_waiting")
    return Match.objects.waiting_for(context["user"]).count() if counted is None else counted
