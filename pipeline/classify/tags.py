"""Classifies tags by either method, with moderators' decisions above both."""

from collections.abc import Iterable, Sequence

from pipeline.classify import best, paper
from pipeline.classify.decisions import as_decided, decided_categories
from pipeline.classify.model import shipped_model
from pipeline.classify.readings import give_readings
from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.terms import normalise, tidy
from pipeline.core.vocabulary import Reading
from pipeline.wikipedia.model import TagModel


def classify_tags(
    corpus: Corpus, model: TagModel, method: Method, rulings: Iterable[Ruling] = (), progress: Progress = silent
) -> list[Reading]:
    """One reading for each of the corpus's tags, in order."""
    decided = decided_categories(rulings)
    if method == Method.PAPER or not corpus.tags:
        readings = classify_texts(corpus.spellings, model, Method.PAPER)
    else:
        library = best.LibraryUsage.measure(corpus, part(progress, 0, 0.1))
        case = best.with_photos(best.from_words(corpus.spellings, model, part(progress, 0.1, 0.6)), library)
        progress(0.65)
        case = best.with_other_tags(case, library, shipped_model(), decided)
        progress(0.85)
        readings = list(give_readings(corpus.tags, case, shipped_model(), decided))
    return [as_decided(reading, decided) for reading in readings]


def classify_texts(texts: Sequence[str], model: TagModel, method: Method) -> list[Reading]:
    """Tags by their words alone, with no library around them."""
    spellings = [tidy(text) for text in texts]
    if method == Method.PAPER:
        return [paper.read(typed, model) for typed in spellings]
    tags = [normalise(typed) for typed in spellings]
    return list(give_readings(tags, best.from_words(spellings, model), shipped_model(), {}))
