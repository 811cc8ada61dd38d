"""The trees as other tools take them: SKOS, and a Lightroom keyword list."""

import json
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from pipeline.core.categories import Facet
from pipeline.core.terms import normalise, tag_of
from pipeline.index.catalogue import Catalogue
from pipeline.index.local_catalogue import all_labels
from pipeline.index.results import Node

_Children = dict[tuple[Facet | None, str], list[Node]]


def skos_lines(catalogue: Catalogue) -> Iterator[str]:
    """Turtle, with a concept scheme for each facet."""
    yield "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\n"
    for scheme in Facet:
        yield f"{_uri('facet:' + scheme)} a skos:ConceptScheme ; skos:prefLabel {_literal(scheme.title())} .\n"
    statements: dict[Node, dict[str, None]] = defaultdict(dict)
    for facet, path in _paths(catalogue):
        own = statements[path[-1]]
        if facet:
            own[f"skos:inScheme {_uri('facet:' + facet)}"] = None
            own[f"skos:broader {_uri(path[-2].id)}" if path[1:] else f"skos:topConceptOf {_uri('facet:' + facet)}"] = (
                None
            )
    for node, own in statements.items():
        synonyms = (f"skos:altLabel {_literal(synonym)}" for synonym in _synonyms(catalogue, node))
        said = " ;\n    ".join(
            [f"skos:prefLabel {_literal(node.label)}", *_local_labels(catalogue, node), *synonyms, *own]
        )
        yield f"\n{_uri(node.id)} a skos:Concept ;\n    {said} .\n"


def lightroom_lines(catalogue: Catalogue) -> Iterator[str]:
    """Each facet is a heading, and the tags that have none follow at the top level."""
    heading = None
    for facet, path in _paths(catalogue):
        if facet and facet != heading:
            heading = facet
            yield f"[{facet.title()}]\n"
        indent, label = "\t" * (len(path) - (facet is None)), path[-1].label
        # The format has no escape for a keyword that looks like a synonym or a heading.
        yield f"{indent}({label[1:-1]})\n" if label[:1] + label[-1:] in ("{}", "[]") else f"{indent}{label}\n"
        yield from (f"{indent}\t{{{synonym}}}\n" for synonym in _synonyms(catalogue, path[-1]))


def _paths(catalogue: Catalogue) -> Iterator[tuple[Facet | None, list[Node]]]:
    """The way down to each keyword and its ancestors, depth first."""
    children: _Children = defaultdict(list)
    for parent, child, facet in catalogue.links():
        children[facet, parent.id if parent else ""].append(child)
    children[None, ""] = catalogue.children(None, None)
    for one in (*Facet, None):
        paths = list(_depth_first(children, one))
        keywords = {node.id for path in paths if _is_keyword(catalogue, path[-1]) for node in path}
        yield from ((one, path) for path in paths if path[-1].id in keywords)


def _depth_first(children: _Children, facet: Facet | None) -> Iterator[list[Node]]:
    waiting: list[list[Node]] = [[]]
    while waiting:
        path = waiting.pop()
        below = children.get((facet, path[-1].id if path else ""), [])
        waiting += ([*path, child] for child in sorted(below, key=lambda node: node.label.casefold(), reverse=True))
        if path:
            yield path


def _is_keyword(catalogue: Catalogue, node: Node) -> bool:
    """A date that no tag names is not, nor is an empty heading of our own."""
    if node.id.startswith("date:"):
        return bool(catalogue.spellings(node.id))
    return not node.seeded or catalogue.size(node.id) > 0


def _synonyms(catalogue: Catalogue, node: Node) -> list[str]:
    """As typed on photos; those that only a vocabulary has are in lower case."""
    tags = {tag: tag for tag in map(tag_of, catalogue.terms(node.id)) if tag and tag != normalise(node.label)}
    typed = {normalise(tally.name): tally.name for tally in catalogue.spellings(node.id)} if tags else {}
    return [typed.get(tag, tag) for tag in tags]


def _local_labels(catalogue: Catalogue, node: Node) -> Iterator[str]:
    """Beside the label with no language, which is the library's own."""
    for code, label in all_labels(catalogue, node.id).items():
        yield f"skos:prefLabel {_literal(label)}@{code}"


def _uri(term: str) -> str:
    return f"<urn:classtag:{quote(term, safe=':')}>"


def _literal(text: str) -> str:
    """Turtle's strings take every escape that JSON writes."""
    return json.dumps(text, ensure_ascii=False)
