"""SKOS concept schemes, in Turtle, N-Triples or RDF/XML."""

import logging
import re
from collections import Counter
from pathlib import Path

from lxml import etree
from rdflib import Graph, Literal, Namespace
from rdflib.namespace import DCTERMS, OWL, RDF, RDFS, SKOS
from rdflib.term import Node

from pipeline.core.categories import Facet
from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.keyword_paths import FACET_HEADINGS
from pipeline.core.reasons import because
from pipeline.importers.encodings import decoded
from pipeline.importers.streams import read_bytes
from pipeline.importers.vocabularies.seeds import MAX_KEYWORDS, Keyword, VocabularyTooLarge

# It would log every odd URI, with a traceback.
logging.getLogger("rdflib").setLevel(logging.ERROR)
_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_GETTY = Namespace("http://vocab.getty.edu/ontology#")
_ISO = Namespace("http://purl.org/iso25964/skos-thes#")
_CONCEPT = re.compile(rb"(?:\sa\s+\w*:|:type\s+\w*:|<\w+:|core#)Concept\b")
_TURTLE_LABEL = re.compile(rb"""prefLabel>?\s+"[^"\n]*"(@[\w-]+)?""")
_CLOSING = re.compile(rb"</(?:\w+:)?prefLabel")
_LANGUAGE = re.compile(rb"""(?:"@|lang=["'])([a-zA-Z-]+)""")


def read_skos(path: Path, *, xml: bool) -> list[Keyword]:
    """JSON-LD is not read, because its parser fetches the addresses that a file names."""
    data = read_bytes(path)
    if _rough_size(data) > MAX_KEYWORDS:
        raise VocabularyTooLarge
    try:
        text = _expanded(data) if xml else re.sub(r"\r\n?", "\n", decoded(data))
        graph = Graph().parse(data=text, format="xml" if xml else "ttl")
    except Exception as error:  # rdflib raises almost anything on damaged files
        raise ClassTagError(
            because("{path} cannot be read as SKOS: {error}", path=str(path), error=f"{one_line(str(error)):.200}")
        ) from error
    _add_plain_forms(graph)
    return keywords_of(graph)


def _rough_size(data: bytes) -> int:
    """At least so many concepts, told without the minutes that parsing takes. Each has one label a language."""
    closing = len(_CLOSING.findall(data))
    labels = (data.count(b"prefLabel") - closing) // (2 if b"literalForm" in data else 1)
    # A label that names no language may be one more.
    a_language = labels // (1 + len(set(_LANGUAGE.findall(data))))
    return max(len(_CONCEPT.findall(data)), a_language, *Counter(_TURTLE_LABEL.findall(data)).values()) - 1


def _add_plain_forms(graph: Graph) -> None:
    """Large thesauri give labels as resources or by `rdfs:label`, have kinds of `broader`, and retire concepts."""
    for name in ("prefLabel", "altLabel", "hiddenLabel"):
        for concept, label in list(graph.subject_objects(_XL[name] / _XL.literalForm)):
            graph.add((concept, SKOS[name], label))
    for concept in [one for one in graph.subjects(RDF.type, SKOS.Concept) if (one, SKOS.prefLabel, None) not in graph]:
        for label in list(graph.objects(concept, RDFS.label)):
            graph.add((concept, SKOS.prefLabel, label))
    for kind in (_GETTY.broaderPreferred, _ISO.broaderGeneric, _ISO.broaderPartitive, _ISO.broaderInstantial):
        for concept, parent in list(graph.subject_objects(kind)):
            graph.add((concept, SKOS.broader, parent))
    for kind in (SKOS.narrower, SKOS.member, _ISO.subordinateArray, _ISO.narrowerGeneric, _ISO.narrowerPartitive):
        for parent, concept in list(graph.subject_objects(kind)):
            graph.add((concept, SKOS.broader, parent))
    for parent, concept in list(graph.subject_objects(SKOS.narrowerTransitive)):
        graph.add((concept, SKOS.broaderTransitive, parent))
    for group, parent in list(graph.subject_objects(_ISO.superOrdinate)):
        graph.add((group, SKOS.broader, parent))
    for old, new in list(graph.subject_objects(DCTERMS.isReplacedBy)):
        if (old, OWL.deprecated, Literal(True)) in graph and (new, SKOS.prefLabel, None) in graph:
            for label in list(graph.objects(old, SKOS.prefLabel | SKOS.altLabel)):
                graph.add((new, SKOS.altLabel, label))
            graph.remove((old, SKOS.prefLabel, None))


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

    keywords, concepts = [], names.keys() - schemes
    for concept in sorted(concepts, key=lambda concept: (names[concept], str(concept))):
        label, *synonyms = names[concept]
        synonyms += sorted(map(str, graph.objects(concept, SKOS.altLabel | SKOS.hiddenLabel)))
        keywords.append(Keyword(label, synonyms=synonyms))
        parents = sorted(_parents(graph, concept, concepts), key=names.__getitem__, reverse=True)
        first = {min(facets(concept) & facets(parent), default=None): parent for parent in parents}
        keywords += [Keyword(label, names[parent][0], facet=facet) for facet, parent in first.items()]
    return keywords


def _parents(graph: Graph, concept: Node, concepts: set[Node]) -> set[Node]:
    """The nearest concepts above it, past any collections, such as *boats by size*, and nodes without a label."""
    seen, unvisited = {concept}, [concept]
    while unvisited:
        above = set(graph.objects(unvisited.pop(), SKOS.broader)) - seen
        seen |= above
        unvisited += above - concepts
    if parents := (seen - {concept}) & concepts:
        return parents
    ancestors = set(graph.objects(concept, SKOS.broaderTransitive)) & concepts - {concept}
    return ancestors - {
        above for one in ancestors for above in graph.objects(one, SKOS.broaderTransitive) if above != one
    }


def _language(label: Node) -> str:
    return (label.language or "").partition("-")[0] if isinstance(label, Literal) else ""
