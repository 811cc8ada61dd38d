"""`{% constant %}…{% endconstant %}` draws its contents once for each language.

They are drawn with no variables, so nothing of one visitor's can reach another.
"""

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()


class ConstantNode(template.Node):
    child_nodelists = ()

    def __init__(self, contents: NodeList) -> None:
        self._contents = contents
        self._drawn: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        if (language := get_language()) not in self._drawn:
            empty = template.Context()
            empty.template = context.template
            self._drawn[language] = self._contents.render(empty)
        return self._drawn[language]


@register.tag
def constant(parser: Parser, token: Token) -> ConstantNode:
    contents = parser.parse(("endconstant",))
    parser.delete_first_token()
    return ConstantNode(contents)
