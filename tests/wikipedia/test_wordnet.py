import os
import random
import subprocess
import sys

from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import nltk_reader, wordnet


def test_a_squashed_name_finds_its_senses():
    sense = wordnet().senses("newyorkcity")[0]
    assert (sense.lemma, sense.synset.category, sense.synset.instance) == ("New York City", Category.LOCATION, True)
    assert "city" in [above.lemmas[0] for above in wordnet().ancestors(sense.synset)]


def test_plurals_find_their_singulars():
    assert [wordnet().base_forms(name) for name in ("geese", "churches", "glass")] == [["goose"], ["church"], []]
    assert wordnet().lookup("waterfalls")[0].synset.category == Category.OBJECT


def test_the_index_agrees_with_nltk():
    for pos in "nvar":
        for lemma in random.Random(0).sample(sorted(nltk_reader().all_lemma_names(pos)), 200):
            theirs = list(dict.fromkeys(found.synset() for found in nltk_reader().lemmas(lemma, pos)))
            ours = [sense.synset for sense in wordnet().senses(lemma, pos)][: len(theirs)]
            assert [(int(s.id[1:]), s.lexname) for s in ours] == [(s.offset(), s.lexname()) for s in theirs]


def test_processes_that_start_together_share_one_cache(tmp_path):
    code = "from pipeline.knowledge.wordnet import wordnet; assert wordnet().senses('dog')"
    environment = os.environ | {"CLASSTAG_CACHE": str(tmp_path)}
    processes = [subprocess.Popen([sys.executable, "-c", code], env=environment) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert len([path for path in tmp_path.iterdir() if path.is_dir()]) == 1
