"""The dictionary that the translator is fitted to, and the English words that it chooses among."""

from collections import Counter, defaultdict
from pathlib import Path

from pipeline.classify.lexicon import english_costs
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import WordSense, wordnet
from pipeline.languages.candidates import VISIBLE

LANGUAGES = {
    **{"ces": "cs", "cmn": "zh", "deu": "de", "fin": "fi", "fra": "fr", "ita": "it", "jpn": "ja"},
    **{"nld": "nl", "pol": "pl", "por": "pt", "rus": "ru", "spa": "es", "swe": "sv", "tur": "tr"},
}

Dictionary = dict[str, dict[str, set[str]]]
"""For each language, the WordNet senses of each word."""


def read_dictionary(folder: Path) -> Dictionary:
    """Wiktionary's translations as Bond and Foster (2013) linked them to WordNet: NLTK's `extended_omw/wikt`."""
    dictionary: Dictionary = {}
    for code, language in LANGUAGES.items():
        dictionary[language] = defaultdict(set)
        for line in (folder / f"wn-wikt-{code}.tab").read_text("utf-8").splitlines()[1:]:
            sense, kind, word = line.split("\t", 2)
            if kind.endswith("lemma") and sense[-1] in "na":
                dictionary[language][word].add(sense[-1] + sense[:8])
    return dictionary


def english_words(dictionary: Dictionary) -> list[str]:
    """Common words, and rarer ones for things that can be seen or that many languages have a word for."""
    languages = Counter(sense for words in dictionary.values() for sense in set().union(*words.values()))
    senses = (
        (rank, sense)
        for name in wordnet().names()
        for ranked in (wordnet().senses(name), wordnet().senses(name, "a")[:1])
        for rank, sense in enumerate(ranked)
    )
    chosen = [sense for rank, sense in senses if _is_everyday(sense, rank, languages[sense.synset.id])]
    # Of `ice cream` and `icecream`, WordNet lists the usual spelling first.
    return sorted({next(one for one in sense.synset.lemmas if squash(one) == squash(sense.lemma)) for sense in chosen})


def _is_everyday(sense: WordSense, rank: int, languages: int) -> bool:
    words, synset = sense.lemma.replace("-", " ").split(), sense.synset
    if len(sense.lemma) < 3 or len(words) > 2 or not "".join(words).isalpha():
        return False
    cost = max(english_costs().get(word.lower(), 9) for word in words)
    usual = rank == 0 and sense.lemma in synset.lemmas[:2]
    if not sense.lemma.islower():
        return usual and synset.lexname == "noun.time" and cost <= 5.5
    if synset.id[0] == "a":
        return len(words) == 1 and cost <= 4.9
    if synset.lexname not in VISIBLE:
        return (len(words) == 1 and cost <= (5.4 if usual else 4.9)) or (usual and languages >= 6 and cost <= 6)
    if len(words) == 2:
        return usual and cost <= 6.5 and (languages >= 3 or sense.count > 1)
    return (rank <= 1 and cost <= 6.1) or (
        usual and cost <= 7 and (languages >= 2 or synset.lexname == "noun.artifact")
    )
