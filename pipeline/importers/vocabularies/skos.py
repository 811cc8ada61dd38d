"""SKOS concept schemes, in Turtle, N-Triples or RDF/XML."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from lxml import etree
from rdflib import Graph, Literal
from rdflib.namespace import SKOS
from rdflib.term import Node

from pipeline.core.categories import Facet
from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.keyword_paths import FACET_HEADINGS
from pipeline.importers.streams import read_bytes, read_text
from pipeline.importers.vocabularies.seeds import Keyword

# It would log every odd URI, with a traceback.
logging.getLogger("rdflib").setLevel(logging.ERROR)


def read_skos(path: Path, *, xml: bool) -> list[Keyword]:
    """JSON-LD is not read, because its parser fetches the addresses that a file names."""
    try:
        graph = Graph().parse(
            data=_expanded(read_bytes(path)) if xml else read_text(path), format="xml" if xml else "ttl"
        )
    except ClassTagError:
        raise
    except Exception as error:  # rdflib raises almost anything on damaged files
        raise ClassTagError(f"{path} cannot be read as SKOS: {one_line(str(error)):.200}") from error
    return keywords_of(graph)


def _expanded(data: bytes) -> bytes:
    """RDF/XML often abbreviates with entities. lxml expands the file's own, within bounds, and refuses any other."""
    return etree.tostring(etree.fromstring(data, etree.XMLParser(resolve_entities="internal")))


def keywords_of(graph: Graph) -> list[Keyword]:
    """Labels are in the scheme's commonest language; those in others are synonyms, as tags may be in any."""
    languages = Counter(_language(label) for label in graph.objects(None, SKOS.prefLabel))
    schemes = {*graph.subjects(None, SKOS.ConceptScheme), *graph.subjects(None, SKOS.Collection)}

    def preference(label: Node) -> tuple[int, bool, str]:
        return -languages[_language(label)], _language(label) != "en", str(label)

    names = {
        concept: [str(label) for label in sorted(graph.objects(concept, SKOS.prefLabel), key=preference)]
        for concept in graph.subjects(SKOS.prefLabel, unique=True)
    }

    def facets(concept: Node) -> set[Facet]:
        headings = (name for scheme in graph.objects(concept, SKOS.inScheme) for name in names.get(scheme, ()))
        return {FACET_HEADINGS[heading] for heading in headings if heading in FACET_HEADINGS}

    keywords = []
    for concept in sorted(names.keys() - schemes, key=lambda concept: (names[concept], str(concept))):
        label, *synonyms = names[concept]
        synonyms += sorted(map(str, graph.objects(concept, SKOS.altLabel | SKOS.hiddenLabel)))
        keywords.append(Keyword(label, synonyms=synonyms))
        parents: Iterable[Node] = {*graph.objects(concept, SKOS.broader), *graph.subjects(SKOS.narrower, concept)}
        for parent in sorted((parent for parent in parents if parent in names), key=names.__getitem__):
            facet = min(facets(concept) & facets(parent), default=None)
            keywords.append(Keyword(label, names[parent][0], facet=facet))
    return keywords


def _language(label: Node) -> str:
    return (label.language or "").partition("-")[0] if isinstance(label, Literal) else ""
