"""Tag → anchor text → article → category (section 6.1)."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec import Struct

from pipeline.core.categories import Category
from pipeline.core.progress import Progress, part
from pipeline.core.text import squash
from pipeline.wikipedia.heads import split_title
from pipeline.wikipedia.names import CLASSES, MAIN_LANGUAGES, Name
from pipeline.wikipedia.svm import OTHER, Scores, Svms
from pipeline.wikipedia.tables import Tables
from pipeline.wikipedia.titles import score_titles

_OUTLIER_SHARE = 0.05
_OUTLIER_LINKS, _OUTLIER_FLOOR, _PAPER_ARTICLES = 5, 2, 1_500_000
_SMALLEST_PERCENT = 10
_LONGEST_KEY = 40

# Every way in which an article is named. A title names its article once, with or without its qualifier.
_MAPPINGS = rf"""
    CREATE TABLE mappings AS
    WITH linked AS (
        SELECT anchor, coalesce(redirects.target, links.target) AS target, sum(count)::INT AS links
        FROM links LEFT JOIN redirects ON redirects.title = links.target WHERE links.target <> '' GROUP BY ALL
    ), named AS (
        SELECT anchor, target, links, false AS redirect, $language AS language FROM linked
        UNION ALL SELECT title, target, 0, true, $language FROM redirects
        UNION ALL SELECT regexp_replace(target, ' \([^()]+\)$', ''), target, 0, false, $language
            FROM (SELECT target FROM linked UNION SELECT title FROM titles)
        UNION ALL SELECT regexp_replace(translation, '^[^:]+:| \([^()]+\)$', '', 'g'), title, 0, false,
                split_part(translation, ':', 1)
            FROM (SELECT DISTINCT title, unnest(translations) AS translation FROM pages SEMI JOIN titles USING (title))
    )
    SELECT squash(anchor) AS key, trim(anchor) AS anchor, target, links, redirect, language FROM named
    WHERE length(anchor) <= {2 * _LONGEST_KEY} AND NOT regexp_matches(anchor, '[<>{{}}|=\n]')
"""
_SORTED = f"""
    SELECT mappings.*, paper, percents FROM mappings LEFT JOIN classified ON title = target
    WHERE length(key) BETWEEN 2 AND {_LONGEST_KEY} AND key >= $low AND key < $high
    ORDER BY key, list_position({list(MAIN_LANGUAGES)}, language) NULLS LAST, language, target, anchor, links, redirect
"""


class Mapping(Struct, gc=False):
    key: str
    anchor: str
    target: str
    links: int
    redirect: bool
    language: str
    paper: int | None  # index into CLASSES; None if the dump lacks the article
    percents: bytes | None  # for each of CLASSES


def name_articles(
    tables: Tables, classified: Path, language: str, title_svms: Svms | None, threshold: float, progress: Progress
) -> Iterator[Name]:
    """The names that lead to articles, in order of key. `title_svms` stand in for missing articles."""
    database = tables.database
    database.create_function("squash", _squash_all, ["VARCHAR"], "VARCHAR", type="arrow")  # type: ignore[call-overload]
    database.execute(_MAPPINGS, {"language": language})
    database.execute(
        "CREATE TABLE classified AS SELECT title, paper, percents FROM read_parquet(?)", [f"{classified}/*.parquet"]
    )
    if title_svms:
        _classify_missing(tables, title_svms, threshold, part(progress, 0, 0.5))
    least_links = int(np.clip(_OUTLIER_LINKS * tables.article_count / _PAPER_ARTICLES, _OUTLIER_FLOOR, _OUTLIER_LINKS))
    batches = tables.batches(_SORTED, "mappings", "key", part(progress, 0.5, 1))
    rows = (mapping for batch in batches for mapping in map(Mapping, *batch.to_pydict().values(), strict=False))
    for _, group in groupby(rows, lambda mapping: mapping.key):
        mappings = list(group)
        own = [mapping for mapping in mappings if mapping.language == language]
        name = name_of(own or mappings, least_links if own else 0)
        # An English name without a category is kept, to replace an earlier model's answer at a laxer setting.
        if name.percents or name.paper or name.language == "en":
            yield name


def _squash_all(texts: pa.Array) -> pa.Array:
    return pa.array(map(squash, texts.to_pylist()), pa.string())


def _classify_missing(tables: Tables, title_svms: Svms, threshold: float, progress: Progress) -> None:
    tables.database.execute(
        "CREATE TABLE missing AS SELECT DISTINCT target FROM mappings ANTI JOIN titles ON title = target"
    )
    for batch in tables.batches("FROM missing WHERE target >= $low AND target < $high", "missing", "target", progress):
        percents = as_percents(score_titles(title_svms, batch["target"].to_pylist()), threshold)
        guessed = pa.table({"title": batch["target"], "paper": pa.nulls(len(batch)), "percents": percents})
        tables.database.from_arrow(guessed).insert_into("classified")


def as_percents(chances: Scores, threshold: float) -> list[bytes]:
    """An article that passes the threshold in no class says nothing."""
    sure = chances.max(axis=1, keepdims=True) > threshold
    return [row.tobytes() for row in np.round(100 * chances * sure).astype(np.uint8)]


def name_of(mappings: list[Mapping], least_links: int) -> Name:
    targets: dict[str, int] = {}
    spellings: dict[str, int] = {}
    for mapping in mappings:
        targets[mapping.target] = targets.get(mapping.target, 0) + mapping.links
        spellings[mapping.anchor] = spellings.get(mapping.anchor, 0) + mapping.links
    articles = {mapping.target: mapping for mapping in mappings}
    weights = {target: max(links, 1) for target, links in targets.items()}
    percents = _mixed([(articles[target].percents, weight) for target, weight in weights.items()])
    paper = _paper_category(((articles[target].paper, links) for target, links in targets.items()), least_links)
    main, text = max(weights, key=weights.__getitem__), max(spellings, key=spellings.__getitem__)
    # A redirect that no link uses as its text is often a merged topic, and no synonym.
    is_redirect = targets[main] > 0 and any(mapping.redirect and mapping.target == main for mapping in mappings)
    is_alias = is_redirect or _is_initials(text, main)
    return Name(
        text,
        links=sum(weights.values()),
        percents=percents,
        known=articles[main].paper is not None,
        other_title="" if main == text[:1].upper() + text[1:] else main,
        alias=is_alias and weights[main] > 0.8 * sum(weights.values()) and squash(main) != mappings[0].key,
        paper=paper,
        language=mappings[0].language,
    )


def _paper_category(targets: Iterable[tuple[int | None, int]], least_links: int) -> Category | None:
    """Drop the outlier mappings, and sum the rest by category."""
    pairs = list(targets)
    least = max(least_links, _OUTLIER_SHARE * sum(links for _, links in pairs))
    totals: dict[int, int] = {}
    for label, links in pairs:
        if label is not None and label != OTHER and links >= least:
            totals[label] = totals.get(label, 0) + links
    return CLASSES[max(totals, key=totals.__getitem__)] if totals else None


def _mixed(articles: list[tuple[bytes | None, int]]) -> bytes:
    """The articles' chances, weighted by links, in the form of `Name.percents`."""
    totals = [0] * len(CLASSES)
    for percents, weight in articles:
        if percents:
            totals = [total + percent * weight for total, percent in zip(totals, percents, strict=True)]
    whole = sum([weight for _, weight in articles])
    least = _SMALLEST_PERCENT * whole
    large = sorted([(total, index) for index, total in enumerate(totals) if total >= least])
    # Steps of five are as fine as the chances are trustworthy, and pack far better.
    return bytes(byte for total, index in reversed(large) for byte in (index, 5 * round(total / whole / 5)))


def _is_initials(text: str, title: str) -> bool:
    if not text.isupper():
        return False
    initials = "".join(word[0] for word in split_title(title)[0].split() if word[0].isupper())
    return len(initials) > 1 and squash(text) == squash(initials)
