"""Django's `translate`, `url` and `static`, remembered wherever their arguments are literal.

A page has dozens of them, and each comes out the same every time in one language.
"""

import re
from collections.abc import Callable

from django import template
from django.template.base import Parser, Token
from django.template.defaulttags import url
from django.templatetags.i18n import do_translate
from django.templatetags.static import do_static
from django.utils.translation import get_language

Tag = Callable[[Parser, Token], template.Node]

LITERAL = re.compile(r""""[^"]*"|'[^']*'|context""")


class ConstantNode(template.Node):
    child_nodelists = ()

    def __init__(self, node: template.Node) -> None:
        self.node = node
        self.outputs: dict[tuple[str | None, bool], str] = {}

    def render(self, context: template.Context) -> str:
        key = get_language(), context.autoescape
        if key not in self.outputs:
            self.outputs[key] = self.node.render(context)
        return self.outputs[key]


def remembered(tag: Tag) -> Tag:
    def compile_tag(parser: Parser, token: Token) -> template.Node:
        node, (_name, *arguments) = tag(parser, token), token.split_contents()
        return ConstantNode(node) if all(map(LITERAL.fullmatch, arguments)) else node

    return compile_tag


register = template.Library()
register.tag("translate", remembered(do_translate))
register.tag("url", remembered(url))
register.tag("static", remembered(do_static))
