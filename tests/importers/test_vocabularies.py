import re

import pytest
from rdflib import Graph

from pipeline.core.errors import ClassTagError
from pipeline.core.rulings import Action
from pipeline.importers.vocabularies.seeds import Keyword, seed_rulings
from pipeline.index.filters import Tagged, Under
from pipeline.library.serving import current
from pipeline.models import Run, Source
from pipeline.runs.execute import run_now
from tests.importers.making import run, write
from tests.libraries import add_photos
from tests.support import sample

pytestmark = pytest.mark.django_db
KEYWORDS = "[Animals]\r\n\tBirds\r\n\t\t{Vögel}\r\n\t\tGrey Heron\r\n\tMammals\r\n"
SKOS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Scheme"@en .
:animals skos:prefLabel "Animals"@en ; skos:narrower :mammals .
:birds skos:prefLabel "Vögel"@de, "Birds"@en ; skos:broader :animals .
:heron skos:prefLabel "Grey Heron"@en ; skos:altLabel "Mammals"@en ; skos:broader :birds .
:mammals skos:prefLabel "Mammals"@en .
"""
FILES = {"a.txt": KEYWORDS, "a.ttl": SKOS, "a.rdf": Graph().parse(data=SKOS, format="ttl").serialize(format="xml")}
FILES["xl.ttl"] = "@prefix xl: <http://www.w3.org/2008/05/skos-xl#> ." + re.sub(
    r'skos:(\w+Label) ("[^"]*"@en) ', r"xl:\1 [xl:literalForm \2] ", SKOS
)
FILES["a.csv"] = (
    "Include On Export,Export Containing Keywords,Export Synonyms,Person Type Keyword,\n"
    'N,Y,Y,N,Animals\nY,Y,Y,N,\tBirds\n,,,,\t\t{Vögel}\nY,Y,Y,N,"\t\tGrey Heron"\nY,Y,Y,N,\tMammals\n'
)


@pytest.mark.parametrize("name", FILES)
def test_a_vocabulary_seeds_approved_relations_and_synonyms(tmp_path, library, name):
    path = write(tmp_path / name, FILES[name])
    assert (run(path).terms, run(path).changed) == (4, False)
    catalogue = library([["greyheron"], ["vögel"], ["mammals"], ["oak"]]).tree.catalogue(admin=False)
    assert [catalogue.select([Tagged(tag)]).count for tag in ("animals", "birds", "grey heron")] == [3, 2, 1]
    assert {edge.status for edge in catalogue.relations()} == {"approved"}


def test_a_copy_is_not_a_second_source(tmp_path):
    for name in ("a.txt", "b.txt"):
        run(write(tmp_path / name, KEYWORDS))
    assert Source.objects.count() == 1


@pytest.mark.parametrize("entities", ['<!ENTITY e SYSTEM "{}">', "LAUGHS"])
def test_entities_can_neither_read_files_nor_explode(tmp_path, entities):
    laughs = (
        "".join(f'<!ENTITY e{"e" * n} "{f"&ee{chr(101) * n};" * 10}">' for n in range(10))
        + f'<!ENTITY {"e" * 11} "ha">'
    )
    declared = laughs if entities == "LAUGHS" else entities.format(write(tmp_path / "secret", "hidden").as_uri())
    document = FILES["a.rdf"].partition("?>")[2].replace("Birds", "&e;")
    with pytest.raises(ClassTagError, match="cannot be read as SKOS"):
        run(write(tmp_path / "a.rdf", f"<!DOCTYPE x [{declared}]>{document}"))


def test_a_real_keyword_list():
    assert run(sample("formats/lightroom-keywords")).terms == 1460
    link = {"action": "approve", "term": "tag:film festival", "other": "tag:cinema"}
    assert link in Source.objects.get().rulings


def parents_in(tmp_path, name, text):
    run(write(tmp_path / name, text))
    rulings = Source.objects.get().rulings
    return {one["term"][4:]: one["other"][4:] for one in rulings if one["action"] == "approve"}


@pytest.mark.parametrize(
    "links",
    [
        ":b skos:broaderTransitive :a . :c skos:broaderTransitive :a, :b .",
        ':a skos:narrower :m . :m a skos:Collection ; skos:prefLabel "by size" ; skos:member :b . :c skos:broader :b .',
        ":unnamed skos:broader :a . :b skos:broader :unnamed ; skos:narrower :c .",
    ],
)
def test_other_ways_to_give_a_thesaurus_its_hierarchy(tmp_path, links):
    labels = "".join(f':{name} skos:prefLabel "{name}" . ' for name in "abc")
    assert parents_in(tmp_path, "a.ttl", SKOS.splitlines()[1] + labels + links) == {"b": "a", "c": "b"}


def test_a_keyword_in_two_places_goes_under_what_they_share(tmp_path):
    parents = parents_in(tmp_path, "a.txt", "all\n\theron\n\tbirds\n\t\tcrane\n\t\theron\n\tmachines\n\t\tcrane\n")
    assert (parents["crane"], parents["heron"]) == ("all", "birds")


def test_a_cycle_is_cut():
    rulings = seed_rulings([Keyword("c", "a"), Keyword("a", "b"), Keyword("b", "a")])
    assert {r.term: r.other for r in rulings if r.action == Action.APPROVE} == {"tag:c": "tag:a", "tag:b": "tag:a"}


def test_fifty_levels_are_taken_and_more_are_refused_by_name(tmp_path):
    lines = ["\t" * level + f"k{level}\n" for level in range(51)]
    assert run(write(tmp_path / "a.txt", "".join(lines[:50]))).terms == 50
    with pytest.raises(ClassTagError, match="“k50” is more than 50 levels deep"):
        run(write(tmp_path / "a.txt", "".join(lines)))


@pytest.mark.parametrize("concept", [":{0} a skos:Concept .", ":{0} a :Concept .", ':{0} skos:prefLabel "{0}"@en .'])
def test_too_many_concepts_are_refused_before_they_are_parsed(tmp_path, concept):
    # With no prefixes declared, parsing would fail otherwise.
    with pytest.raises(ClassTagError, match="more than 200,000 keywords"):
        run(write(tmp_path / "a.ttl", "\n".join(map(concept.format, range(210_000)))))


@pytest.mark.parametrize("year_tag", [[], ["2019"]])
def test_a_year_among_keywords_is_not_the_calendars(tmp_path, year_tag):
    run(write(tmp_path / "a.txt", "Trips\n\t2019\n\t\tItaly\n"))
    add_photos([{"tags": ["italy"], "taken": "2012-05-05"}, {"tags": ["cat"], "taken": "2019-05-05"}, year_tag])
    run_now(Run.Kind.TRAIN)
    catalogue = current().tree.catalogue(admin=False)
    assert catalogue.select([Tagged("trips")]).count == 1 + len(year_tag)
    assert catalogue.select([Tagged("trips"), Tagged("cat")]).count == 0
    assert catalogue.select([Under("date:2019"), Tagged("italy")]).count == 0
    assert catalogue.select([Under("date:2019"), Tagged("cat")]).count == 1
