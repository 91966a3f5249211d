from django import template

from ginclub.web.slots import fill

register = template.Library()
register.simple_tag(fill, takes_context=True, name="slot")
