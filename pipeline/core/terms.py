"""Terms: the lasting names of the things that photos are filed under.

A concept is a set of terms, and any of them finds it. URLs and decisions name terms, so they outlive retraining,
however the concepts are merged or split.

    tag:turkey         the photos with this tag, less those that carry it in another sense
    sense:food:turkey  the photos that carry it in this other sense
    geo:…, date:…      the photos taken there or then
    seen:heron         the photos whose picture shows this
    wn:…, shelf:…      seeded headings, with no photos of their own
    word:courtyard     the English word that a foreign tag was translated as, with no photos of its own
    added:…            a heading that a moderator made
"""

import unicodedata

SEEN = "seen:"

ADDED = "added:"


def tidy(tag: str) -> str:
    """The tag as typed, on one line."""
    return " ".join(tag.split())


def normalise(tag: str) -> str:
    """A tag's identity."""
    if tag.isascii():
        return tidy(tag.lower())
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tag).casefold()))


def tag_term(tag: str) -> str:
    return f"tag:{tag}"


def sense_term(tag: str, sense: str) -> str:
    """`sense` is a category, or the id of a sense in WordNet."""
    return f"sense:{sense}:{tag}"


def seen_term(name: str) -> str:
    return f"{SEEN}{name}"


def english_term(word: str) -> str:
    return f"word:{word}"


def english_of(term: str) -> str:
    """Empty for any other kind of term."""
    return term.removeprefix("word:") if term.startswith("word:") else ""


def tag_of(term: str) -> str | None:
    """The normalised tag behind a term, if it has one."""
    kind, _, rest = term.partition(":")
    if kind == "sense":
        return rest.partition(":")[2]
    return rest if kind == "tag" else None
