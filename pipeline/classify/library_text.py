"""What a library's own text says of how its tags are to be read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from pipeline.classify import lexicon
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, silent
from pipeline.core.text import squash
from pipeline.languages.detection import library_languages
from pipeline.languages.foreign_tags import ForeignTag, foreign_tags
from pipeline.languages.translations import EnglishReading, listed_reading, translate_tags
from pipeline.languages.translator import Translator
from pipeline.usage.shares import Usage

MOST_WORDS = 6  # in a tag that is looked for in titles
_CLAUSES = re.compile(r"[^\w\s'’.-]+|\s[-.]|[.-]\s|_")
_WORDS = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|\d+")


@dataclass(frozen=True)
class LibraryText:
    """Tags are named by their spellings."""

    photos: Mapping[str, int] = field(default_factory=dict)  # of each tag
    words: Mapping[str, int] = field(default_factory=dict)  # how often each is written apart, in lower case
    spaced: Mapping[str, str] = field(default_factory=dict)  # how a squashed tag is written there: `Star Trails`
    foreign: Mapping[str, ForeignTag] = field(default_factory=dict)
    english: Mapping[str, EnglishReading] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        usage: Usage,
        titles: Sequence[str] = (),
        translator: Translator | None = None,
        progress: Progress = silent,
    ) -> Self:
        photos = dict(zip(corpus.spellings, usage.photos.tolist(), strict=True))
        texts = [*titles, *(typed for typed in photos if " " in typed)]
        foreign = foreign_tags(corpus, languages_of(corpus), with_rare_languages=translator is not None)
        english = {typed: reading for typed, tag in foreign.items() if (reading := listed_reading(tag))}
        if translator:
            rest = {typed: foreign[typed] for typed in sorted(foreign.keys() - english, key=lambda t: (-photos[t], t))}
            english |= translate_tags(
                rest,
                _english_companions(corpus, usage, foreign),
                lexicon.translations(),
                lexicon.first_names() | lexicon.surnames(),
                translator,
                progress,
            )
        return cls(photos, *_written_apart(texts, {tag for tag in corpus.tags if tag.isalnum()}), foreign, english)


def languages_of(corpus: Corpus) -> dict[str, float]:
    """A tag on every photo, such as the archive's name, must not outweigh the rest."""
    return library_languages(corpus.spellings, np.sqrt(corpus.photo_counts))


def _written_apart(texts: Iterable[str], tags: set[str]) -> tuple[Counter[str], dict[str, str]]:
    words: Counter[str] = Counter()
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for clause in dict.fromkeys(clause for text in texts if " " in text for clause in _CLAUSES.split(text)):
        written = _WORDS.findall(clause)
        keys = [word.lower().replace("'", "").replace("’", "") for word in written]
        words.update(keys)
        for start, key in enumerate(keys):
            for end in range(start + 1, min(start + MOST_WORDS, len(keys))):
                if (key := key + keys[end]) in tags:
                    forms[key][" ".join(written[start : end + 1])] += 1
    # `Sun set` in one title does not outvote `sunset` in a hundred.
    usual = {key: found.most_common(1)[0][0] for key, found in forms.items() if 2 * found.total() >= words[key]}
    return words, usual


def _english_companions(corpus: Corpus, usage: Usage, foreign: Mapping[str, ForeignTag]) -> dict[str, dict[str, float]]:
    """Many photographers tag in two languages. Two names of one thing are each likely given the other."""
    other, tag = usage.companions(0)
    closeness = np.sqrt(usage.share(other, tag) * usage.share(tag, other).clip(0.01))
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for one, companion, close in zip(tag.tolist(), other.tolist(), closeness.tolist(), strict=True):
        if corpus.spellings[one] in foreign and corpus.spellings[companion] not in foreign:
            key = squash(corpus.tags[companion])
            found[corpus.spellings[one]] |= {key: close, key.removesuffix("s"): close}
    return found
