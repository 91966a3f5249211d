from django import template

from ginclub.text.numbers import signed

register = template.Library()
register.filter(signed)
