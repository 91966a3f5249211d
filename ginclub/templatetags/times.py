from datetime import datetime

from django import template
from django.utils.html import format_html

from ginclub.text import times

register = template.Library()
register.filter(times.duration)
register.filter(times.date_and_time)


@register.filter
def when(moment: datetime) -> str:
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), times.near_time(moment))
