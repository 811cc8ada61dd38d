"""What WordNet says of a tag, of its head noun and of its first word."""

from collections.abc import Callable, Iterator, Sequence

from pipeline.classify import lexicon
from pipeline.classify.evidence import Clue, Distinct, TagEvidence
from pipeline.classify.meanings import Meaning, meanings, nouns
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import wordnet

Lead = Callable[[str, str], Reason]  # of a word and its definition


def head_noun(phrase: Phrase) -> str:
    """The longest ending that WordNet has: `mule deer` of `young mule deer`."""
    if not (head := phrase.head):
        return ""
    core, found = phrase.core, ""
    for start in range(max(len(core) - 3, 0), len(core)):
        if (ending := "".join(core[start:])) != phrase.key and len(ending) > 2 and meanings(ending):
            found = ending
            break
    return lexicon.translations().get(found or head, found)


def dictionary_evidence(phrases: Sequence[Phrase]) -> TagEvidence:
    names = Distinct(phrase.name if meanings(phrase.name) else "" for phrase in phrases)
    heads, openers = Distinct(map(head_noun, phrases)), Distinct(map(_opener, phrases))
    signals = {
        "senses": names.votes(lambda name: _clues(meanings(name), _itself)),
        "first sense": names.votes(lambda name: _clues(nouns(name)[:1], _itself, 1)),
        "visible senses": names.votes(lambda name: _visible(name, _itself)),
        "broad senses": names.votes(lambda name: _broad(name, _itself)),
        "head broad senses": heads.votes(lambda head: _broad(head, _as_head)),
        "named senses": names.votes(lambda name: _clues([m for m in nouns(name) if m.proper], _itself, 0.5)),
        "head senses": heads.votes(lambda head: _clues(meanings(head), _as_head)),
        "head visible senses": heads.votes(lambda head: _visible(head, _as_head)),
        "article senses": Distinct(map(_other_title, phrases)).votes(_article_senses),
        "meant senses": Distinct(one.meant for one in phrases).votes(lambda word: _clues(meanings(word), _as_meant)),
        "opener senses": openers.votes(lambda word: _clues(meanings(word), _as_opener)),
    }
    head_facts = {f"head {name}": values for name, values in heads.facts(_grammar).items()}
    return TagEvidence(signals, names.facts(_grammar) | head_facts)


def _itself(word: str, definition: str) -> Reason:
    return because("WordNet has “{word}”: {definition}.", word=word, definition=definition)


def _as_head(word: str, definition: str) -> Reason:
    return because("Its head word is “{word}”: {definition}.", word=word, definition=definition)


def _as_meant(word: str, definition: str) -> Reason:
    return because("It may be a misspelling of “{word}”: {definition}.", word=word, definition=definition)


def _as_opener(word: str, definition: str) -> Reason:
    return because("It begins with “{word}”: {definition}.", word=word, definition=definition)


def _as_article(word: str, definition: str) -> Reason:
    return because("On Wikipedia it leads to “{word}”: {definition}.", word=word, definition=definition)


def _opener(phrase: Phrase) -> str:
    core = phrase.core
    word = core[0] if len(core) > 1 and len(core[0]) > 2 else ""
    return lexicon.translations().get(word, word)


def _other_title(phrase: Phrase) -> str:
    """`wwii` leads to an article whose title WordNet has."""
    title = squash(phrase.article.title) if phrase.article else ""
    return title if title != phrase.key else ""


def _clues(found: Sequence[Meaning], lead: Lead, weight: float = 0) -> Iterator[Clue]:
    for meaning in found:
        yield Clue(meaning.category, weight or meaning.share, lead(meaning.lemma, meaning.definition), "wordnet")


def _article_senses(title: str) -> Iterator[Clue]:
    return (clue._replace(source="wikipedia") for clue in _clues(nouns(title)[:1], _as_article, 1))


def _visible(name: str, lead: Lead) -> Iterator[Clue]:
    """Photos show things, so the concrete senses of a word count even where writers prefer an abstract one."""
    concrete = [meaning for meaning in nouns(name) if meaning.category != Category.OTHER and not meaning.proper]
    for rank, meaning in enumerate(concrete, 1):
        yield from _clues([meaning], lead, 0.7 / rank)


def _broad(name: str, lead: Lead) -> Iterator[Clue]:
    """A sense that goes by this name and has kinds of its own is an everyday one: the beaver, not the hat."""
    for meaning in nouns(name):
        if meaning.usual_name and meaning.synset.hyponyms:
            yield from _clues([meaning], lead, min(0.3 + 0.1 * len(meaning.synset.hyponyms), 1))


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
