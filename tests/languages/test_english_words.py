from pipeline.core.vocabulary import Concept, Reading, Vocabulary
from pipeline.ontology.english_words import with_english_words


def test_a_word_that_names_nothing_goes_to_the_tag_likeliest_to_mean_it():
    readings = [
        Reading("cour", "Cour", language="fr", possible=(("courtyard", 0.3), ("garden", 0.2))),
        Reading("préau", "Préau", language="fr", possible=(("courtyard", 0.1), ("playground", 0.1))),
        Reading("gardens", "Gardens"),
    ]
    concepts = [Concept(f"tag:{one.tag}", one.label, (f"tag:{one.tag}",), None) for one in readings]
    linked = with_english_words(Vocabulary(readings=readings, concepts=concepts))
    assert [concept.aliases for concept in linked.concepts] == [("courtyard",), ("playground",), ()]
