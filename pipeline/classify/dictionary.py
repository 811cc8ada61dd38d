"""What WordNet says of a tag, of its head noun and of its first word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pipeline.classify import lexicon
from pipeline.classify.evidence import Clue, TagEvidence, collect_votes, note
from pipeline.classify.meanings import CACHED, Meaning, meanings, nouns
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import wordnet


def head_noun(phrase: Phrase) -> str:
    """The longest ending that WordNet has: `mule deer` of `young mule deer`."""
    core = phrase.core if phrase.head else ()
    endings = ("".join(core[start:]) for start in range(max(len(core) - 3, 0), len(core)))
    found = next((ending for ending in endings if ending != phrase.key and len(ending) > 2 and meanings(ending)), "")
    return lexicon.translations().get(found or phrase.head, found)


def dictionary_evidence(phrases: Sequence[Phrase]) -> TagEvidence:
    names, heads = [phrase.name for phrase in phrases], [head_noun(phrase) for phrase in phrases]
    openers = [_opener(phrase) for phrase in phrases]
    signals = {
        "senses": collect_votes(names, lambda name: _clues(meanings(name), "WordNet has")),
        "first sense": collect_votes(names, lambda name: _clues(nouns(name)[:1], "WordNet has", 1)),
        "visible senses": collect_votes(names, lambda name: _visible(name, "WordNet has")),
        "broad senses": collect_votes(names, lambda name: _broad(name, "WordNet has")),
        "head broad senses": collect_votes(heads, lambda head: _broad(head, "Its head word is")),
        "named senses": collect_votes(
            names, lambda name: _clues([m for m in nouns(name) if m.proper], "WordNet has", 0.5)
        ),
        "head senses": collect_votes(heads, lambda head: _clues(meanings(head), "Its head word is")),
        "head visible senses": collect_votes(heads, lambda head: _visible(head, "Its head word is")),
        "article senses": collect_votes(phrases, _article_senses),
        "meant senses": collect_votes(phrases, lambda one: _clues(meanings(one.meant), "It may be a misspelling of")),
        "opener senses": collect_votes(openers, lambda word: _clues(meanings(word), "It begins with")),
    }
    head_facts = {f"head {name}": values for name, values in note(heads, _grammar).items()}
    return TagEvidence(signals, note(names, _grammar) | head_facts)


def _opener(phrase: Phrase) -> str:
    word = phrase.core[0] if len(phrase.core) > 1 and len(phrase.core[0]) > 2 else ""
    return lexicon.translations().get(word, word)


def _clues(found: Sequence[Meaning], lead: str, weight: float = 0) -> Iterator[Clue]:
    for meaning in found:
        reason = f"{lead} “{meaning.lemma}”: {meaning.definition}"
        yield Clue(meaning.category, weight or meaning.share, reason, "wordnet")


def _article_senses(phrase: Phrase) -> Iterator[Clue]:
    """`wwii` leads to an article whose title WordNet has."""
    if phrase.article and squash(phrase.article.title) != phrase.key:
        for clue in _clues(nouns(squash(phrase.article.title))[:1], "On Wikipedia it leads to", 1):
            yield clue._replace(source="wikipedia")


def _visible(name: str, lead: str) -> Iterator[Clue]:
    """Photos show things, so the concrete senses of a word count even where writers prefer an abstract one."""
    concrete = [meaning for meaning in nouns(name) if meaning.category != Category.OTHER and not meaning.proper]
    for rank, meaning in enumerate(concrete, 1):
        yield from _clues([meaning], lead, 0.7 / rank)


def _broad(name: str, lead: str) -> Iterator[Clue]:
    """A sense that goes by this name and has kinds of its own is an everyday one: the beaver, not the hat."""
    for meaning in nouns(name):
        if meaning.usual_name and meaning.synset.hyponyms:
            yield from _clues([meaning], lead, min(0.3 + 0.1 * len(meaning.synset.hyponyms), 1))


@lru_cache(CACHED)
def _grammar(name: str) -> dict[str, float]:
    found = meanings(name)

    def share(*classes: str) -> float:
        return sum(meaning.share for meaning in found if meaning.synset.lexname.startswith(classes))

    return {
        "in wordnet": bool(found),
        "ambiguity": min(len(found), 20) / 20,
        "inflected": bool(found) and name not in wordnet(),
        "adjective": share("adj", "adv"),
        "verb": share("verb"),
        "body part": share("noun.body"),
        "message": share("noun.communication"),
        "quantity": share("noun.quantity", "noun.relation"),
        "proper": sum(meaning.share for meaning in found if meaning.proper),
        "instance": sum(meaning.share for meaning in found if meaning.synset.instance),
    }
