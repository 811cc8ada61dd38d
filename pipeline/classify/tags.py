"""Classifies tags by either method."""

from collections.abc import Mapping, Sequence

from pipeline.classify import best, paper
from pipeline.classify.library_text import LibraryText
from pipeline.classify.model import shipped_model
from pipeline.classify.readings import give_readings
from pipeline.core.categories import Category, Method
from pipeline.core.corpus import Corpus
from pipeline.core.forks import one_blas_thread
from pipeline.core.progress import Progress, part, silent
from pipeline.core.terms import normalise, tidy
from pipeline.core.vocabulary import Reading
from pipeline.languages.translator import Translator
from pipeline.wikipedia.model import TagModel


def classify_tags(
    corpus: Corpus,
    model: TagModel,
    method: Method,
    lessons: Mapping[str, Category] | None = None,
    progress: Progress = silent,
    titles: Sequence[str] = (),
    translator: Translator | None = None,
) -> list[Reading]:
    """One reading for each of the corpus's tags, in order.

    `lessons` are the categories that moderators gave. They teach about the other tags only: a decided tag is read
    as if there were none, so that it stands as it did once its decision is undone.
    """
    if method == Method.PAPER or not corpus.tags:
        return classify_texts(corpus.spellings, model, Method.PAPER)
    library, translated = best.LibraryUsage.measure(corpus, part(progress, 0, 0.1)), 0.5 if translator else 0.1
    text = LibraryText.of(library.corpus, library.usage, titles, translator, part(progress, 0.1, translated))
    case = best.with_photos(best.from_words(corpus.spellings, model, part(progress, translated, 0.6), text), library)

    def read(known: Mapping[str, Category]) -> list[Reading]:
        with one_blas_thread():
            second = best.with_other_tags(case, library, shipped_model(), known)
            return give_readings(corpus.tags, second, shipped_model())

    progress(0.65)
    untaught = read({})
    if not lessons:
        return untaught
    progress(0.85)
    return [alone if alone.tag in lessons else taught for alone, taught in zip(untaught, read(lessons), strict=True)]


def classify_texts(texts: Sequence[str], model: TagModel, method: Method) -> list[Reading]:
    """Tags by their words alone, with no library around them."""
    spellings = [tidy(text) for text in texts]
    if method == Method.PAPER:
        return [paper.read(typed, model) for typed in spellings]
    tags = [normalise(typed) for typed in spellings]
    return give_readings(tags, best.from_words(spellings, model), shipped_model())
