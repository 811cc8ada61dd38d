"""Libraries in other languages, trained and searched as their users would."""

import pytest
from rdflib import SKOS, Graph, Literal

from pipeline.core.categories import Facet
from pipeline.core.questions import QuestionKind
from pipeline.core.rulings import Action, Ruling
from pipeline.exporters.vocabulary import skos_lines
from pipeline.index.local_catalogue import in_language
from pipeline.index.questions import QuestionTable
from pipeline.languages.translator import MODELS, Translator
from pipeline.library.serving import current
from pipeline.models import Run, SiteSettings
from pipeline.runs.execute import run_now
from pipeline.runs.options import TrainOptions
from tests.libraries import add_photos

GERMAN = [
    ["Frauenkirche", "Nacht", "Kuppel"],
    ["Frauenkirche", "Gerüst"],
    ["Spiegel", "Fassade", "schön"],
    ["Straßenbahn", "Haltestelle", "schon"],
    ["Fahrrad", "Geländer", "Treppe"],
    ["Treppen", "Eingang"],
    ["Hochwasser", "Ufer"],
    ["flood", "Laterne"],
    ["Eichhörnchen", "Vögel"],
    ["Vogel", "Schwan", "Mai 2015"],
]
FRENCH = [["Paris", word] for word in ("Cour", "Chantier", "Ferronnerie", "Escalier", "Toit", "Chat", "Église", "Rue")]
CHINESE = [["台北", word] for word in ("微笑", "女孩", "歌手", "夕陽", "貓", "風景")]

with_models = pytest.mark.skipif(not all(model.find() for model in MODELS), reason="the models are not downloaded")


def train(photos=(), **options):
    add_photos(
        {"tags": tags, "owner": f"owner {copy}", "taken": f"201{copy}-07-04"} for tags in photos for copy in range(6)
    )
    assert run_now(Run.Kind.TRAIN, TrainOptions(**options)).status == Run.Status.DONE
    return current().tree.catalogue(admin=False)


def found(client, text, language="en"):
    return client.get("/api/browse/", {"q": text}, headers={"Accept-Language": language}).json()["count"]


@pytest.mark.parametrize(("photos", "town"), [(FRENCH, "tag:paris"), (CHINESE, "tag:台北")])
def test_an_unknown_word_is_unclassified_and_not_a_place(library, photos, town):
    catalogue = train(photos)
    places = {node.id for _, node, facet in catalogue.links() if facet == Facet.WHERE and catalogue.spellings(node.id)}
    assert places == {catalogue.concept(town).id}


def test_german_with_nothing_downloaded(library, client):
    catalogue = train(GERMAN)
    assert list(current().snapshot.languages) == ["de"]
    assert catalogue.concept("tag:spiegel").category is None
    assert catalogue.concept("tag:schön") != catalogue.concept("tag:schon")
    assert catalogue.concept("tag:treppe") == catalogue.concept("tag:treppen")
    assert catalogue.concept("tag:mai 2015") == catalogue.concept("date:2015-05")
    assert catalogue.concept("tag:strassenbahn").label == "Straßenbahn"
    searches = {
        "Frauenkirche bei Nacht": 6,
        "Frauenkirche ohne Gerüst": 6,
        "Spiegel oder Ufer": 12,
        "Fahrräder": 6,
        "Fahrrad im Juli 2012": 1,
        "Fahrrad von 2011 bis 2013": 3,
        "Fahrrad seit 2014": 2,
    }
    assert {text: found(client, text) for text in searches} == searches


def test_visitors_read_and_search_labels_in_their_language(library, client):
    train([["heron", "germany"], ["sparrow", "germany"], ["birds"]])

    def labels(text, **headers):
        return [step["label"] for step in client.get("/api/browse/", {"q": text}, headers=headers).json()["trail"]]

    assert labels("birds germany") == ["Birds", "Germany"]
    assert labels("oiseaux en Allemagne", accept_language="it, fr-CH;q=0.9") == ["Oiseaux", "Allemagne"]
    assert labels("oiseaux en Allemagne") == labels("Vögel in Deutschland") == ["Birds", "Germany"]
    client.post("/accounts/language/", {"language": "de"})
    assert labels("birds germany", accept_language="fr") == ["Vögel", "Deutschland"]
    assert "Anmelden" in client.get("/").text


@with_models
def test_translation_links_tags_to_english_and_is_remembered(library, client, monkeypatch):
    catalogue = train(GERMAN, translate=True)
    assert catalogue.concept("tag:hochwasser") == catalogue.concept("tag:flood")
    assert [found(client, word) for word in ("mirror", "bicycle", "stairs", "squirrel")] == [6, 6, 12, 6]
    assert catalogue.is_under("tag:schwan", "wn:birds")
    labels = [in_language(catalogue, code).concept("tag:spiegel").label for code in ("en", "de", "es")]
    assert labels == ["Mirror", "Spiegel", "Spiegel"]
    exported = set(Graph().parse(data="".join(skos_lines(catalogue))).objects(None, SKOS.prefLabel))
    assert {Literal("Mirror", "en"), Literal("Spiegel", "de"), Literal("Oiseaux", "fr")} <= exported

    # No tag is new, so neither model is loaded.
    for encoder in ("PhraseEncoder", "TextEncoder"):
        monkeypatch.setattr(f"{Translator.__module__}.{encoder}", pytest.fail)
    train(GERMAN[:1])
    assert SiteSettings.load().translate and found(client, "mirror") == 6
    train(translate=False)
    assert not SiteSettings.load().translate and found(client, "mirror") == 0


@with_models
def test_a_moderator_is_asked_about_a_doubtful_link_and_can_undo_it(library):
    train([*FRENCH, ["Tonnelle"]], translate=True)
    served = current()
    table = QuestionTable(served.folder)
    asked = [table[row] for row in range(len(table))]
    link = next(one.question for one in asked if one.question.kind == QuestionKind.MERGE and one.in_force)
    word = link.other.removeprefix("word:")
    before = served.tree.catalogue(admin=False)
    after = served.tree.with_rulings([Ruling(Action.SPLIT, link.term, link.other)]).catalogue(admin=False)
    assert before.lookup(word) == [before.concept(link.term)]
    assert after.concept(link.term) not in after.lookup(word)
    assert in_language(after, "en").concept(link.term).label.lower() == link.term.removeprefix("tag:")


def test_translation_is_offered_only_to_a_library_in_another_language(library, client, admin):
    client.force_login(admin)
    train([["heron", "lake"], ["sparrow", "tree"]])
    assert "Translate the tags" not in client.get("/admin/").text
    train(GERMAN)
    assert "Translate the tags" in client.get("/admin/").text


@with_models
def test_a_compound_is_read_by_its_head_only_where_that_fits(library, client):
    train([*GERMAN, ["Marienbrücke"], ["Bahnsteig"], ["Baustelle"], ["Riesenrad"]], translate=True)
    searches = {"bridge": 6, "dough": 0, "star": 0, "bicycle": 6}
    assert {word: found(client, word) for word in searches} == searches


CATALOGUE = [
    ["LYON", *terms.split(";")]
    for terms in (
        "MARCHE;HALLE;ESCALIER A VIS",
        "PORTE;VOUTE;FENETRE",
        "PORTE COCHERE;CASERNE",
        "PORTE D'ENTREE;METRO",
        "CHANTIER;GRUE;ECHAFAUDAGE",
        "PENICHE;ECLUSE;PIERRE",
        "STATUE;JEAN MOULIN;EGLISE",
    )
]


@pytest.mark.parametrize("translate", [False, pytest.param(True, marks=with_models)])
def test_a_catalogues_terms_in_capitals_are_no_places(library, translate):
    catalogue = train(CATALOGUE, translate=translate)
    places = {node.id for _, node, facet in catalogue.links() if facet == Facet.WHERE and catalogue.spellings(node.id)}
    assert places == {catalogue.concept("tag:lyon").id}


@with_models
def test_a_catalogues_terms_are_found_in_english(library, client):
    catalogue = train(CATALOGUE, translate=True)
    searches = {"market": 6, "door": 18, "subway": 6, "crane": 6, "barge": 6, "statue": 6, "mill": 0, "bird": 0}
    assert {word: found(client, word) for word in searches} == searches
    assert catalogue.concept("tag:porte cochere") != catalogue.concept("tag:porte")


def test_moderators_read_the_headings_in_their_language(library, client, admin):
    train([["heron", "germany"], ["sparrow", "germany"], ["birds"], ["dog"]])
    client.force_login(admin)
    page = client.get("/moderate/tree/", headers={"Accept-Language": "de"}).text
    assert "Tiere" in page and ">Animals<" not in page
    said = client.get("/concept/?term=tag:sparrow", headers={"Accept-Language": "de"}).text
    assert "WordNet führt Sparrow unter " in said and "unter Birds" not in said and "unter Songbirds" not in said


def test_a_search_without_spaces_is_cut_at_the_librarys_names(library, client):
    train(CHINESE)
    searches = {"台北夕陽": 6, "台北的貓": 6, "貓或女孩": 12, "熊貓": 0}
    assert {text: found(client, text) for text in searches} == searches


@with_models
def test_plurals_and_words_spelled_like_english_are_linked(library, client):
    catalogue = train([*FRENCH, ["Ponts"], ["Sacristie"]], translate=True)
    assert found(client, "bridge") == 6
    assert in_language(catalogue, "en").concept("tag:sacristie").label == "Sacristy"


@with_models
def test_a_phrase_is_not_taken_for_its_modifier_nor_a_building_site_for_a_vacant_lot(library, client):
    terms = ("Cour intérieure", "Marchand de vin", "Chantier", "Terrain vague", "Travaux", "Escalier", "Toit", "Église")
    train([[term] for term in terms], translate=True)
    searches = {"interior": 0, "drinks": 0, "people": 6, "vacant lot": 6, "building site": 12, "construction site": 12}
    assert {word: found(client, word) for word in searches} == searches
