"""The words that join the names in a search."""

from browse.query.grammar import Role
from pipeline.languages.grammar import Language

_WORDS = {
    Role.OR: "or nor |",
    Role.NOT: "not no neither without except excluding",
    Role.OPEN: "(",
    Role.CLOSE: ")",
    Role.FILLER: "a an the in on at of near around from during with and but by over either photos pictures taken - & +",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ARTICLES = frozenset({"the"})
# `show`, `me` and `all` are tags too, so they are skipped only where they open a request.
_OPENINGS = [opening.split() for opening in ("show me all my", "show me all", "show me my", "show me", "all my", "my")]


def role_of(word: str, spoken: Language | None = None) -> Role | None:
    """English words keep their roles in any language that has no use for them."""
    word = word.casefold().replace("’", "'")
    if spoken and word in spoken.joining_words:
        return _ROLES.get(spoken.operators.get(word, ""), Role.FILLER)
    return _ROLES.get(word)


def opening_length(words: list[str]) -> int:
    folded = [word.casefold() for word in words]
    return next((len(opening) for opening in _OPENINGS if folded[: len(opening)] == opening), 0)


def could_be_a_name(words: list[str], spoken: Language) -> bool:
    """Tags are often squashed, so without this `in diana` would be Indiana."""
    first, *inner, last = (role_of(word, spoken) for word in words)
    # Names in other languages open with their articles too: `La Défense`.
    opens = (
        first is None
        or words[0].casefold() in _ARTICLES
        or (words[0].istitle() and first == Role.FILLER and words[0].casefold() not in _ROLES)
    )
    return opens and last is None and all(role in (None, Role.FILLER) for role in inner)
