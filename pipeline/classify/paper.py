"""The paper's section 6.1: WordNet's first sense, and behind it tag → anchor text → article → category."""

from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because
from pipeline.core.terms import normalise
from pipeline.core.text import squash
from pipeline.core.vocabulary import Reading
from pipeline.knowledge.wordnet import is_day_or_year, wordnet
from pipeline.wikipedia.model import TagModel

# The paper's eleven classes.
CLASSES = frozenset(Category) - {Category.PHENOMENON, Category.OTHER, Category.NOISE}


def read(typed: str, model: TagModel) -> Reading:
    """The paper gives no confidence: a tag is in a category or it is not."""
    tag = normalise(typed)

    def answer(spelling: str, category: Category, source: str, reason: Reason) -> Reading:
        # Matching ignores accents and symbols, but a label may not lose them: `c++` is not `C`.
        label = spelling if typed.replace(" ", "") == squash(typed) else typed
        return Reading(tag, label, category, 1.0, source, reason, words=tuple(label.lower().split()))

    if is_day_or_year(tag):
        return answer(typed, Category.TIME, "date", because("It is a day or a year."))
    for sense in wordnet().lookup(tag)[:1]:
        category = sense.synset.category if sense.synset.category in CLASSES else Category.OTHER
        definition = sense.synset.gloss.partition(";")[0]
        reason = because(
            "Its first sense in WordNet is in the class {name}: {definition}.",
            name=sense.synset.lexname,
            definition=definition,
        )
        return answer(sense.lemma if wordnet().senses(tag) else typed, category, "wordnet", reason)
    name = model.lookup(tag)
    if name and name.paper:
        reason = because(
            "Wikipedia's links with the text “{text}” mostly lead to articles in the class {name}.",
            text=name.text,
            name=str(name.paper),
        )
        return answer(name.text, name.paper, "wikipedia", reason)
    return Reading(
        tag,
        typed,
        reason=because("It is neither a noun in WordNet nor the text of links to a classified article."),
        words=(tag,),
    )
