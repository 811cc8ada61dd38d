"""The catalogue with its labels in a visitor's language, searchable in that one and in the library's own."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from pipeline.core.locales import SITE_LANGUAGES
from pipeline.index.catalogue import Catalogue
from pipeline.index.concepts import Concepts
from pipeline.index.local_labels import local_label, local_names
from pipeline.index.memo import Memo
from pipeline.index.names import Names
from pipeline.index.outline import VisibleTree
from pipeline.index.results import Node
from pipeline.index.storage import Array
from pipeline.languages.grammar import ENGLISH, language

_catalogues: WeakKeyDictionary[Catalogue, dict[str, Catalogue]] = WeakKeyDictionary()
_names: WeakKeyDictionary[Concepts, dict[str, Names]] = WeakKeyDictionary()


def in_language(catalogue: Catalogue, code: str) -> Catalogue:
    if code == ENGLISH and not catalogue.outline.snapshot.languages:
        return catalogue
    known = _catalogues.setdefault(catalogue, {})
    if code not in known:
        known[code] = LocalCatalogue(LocalTree(catalogue.outline, code))
    return known[code]


def with_local_headings(tree: VisibleTree, code: str) -> VisibleTree:
    """For moderators, who judge the library's own tags and must see those as they are."""
    return tree if code == ENGLISH else LocalHeadings(tree, code)


def all_labels(catalogue: Catalogue, term: str) -> dict[str, str]:
    """By language, in those of the site and the library in which it has one."""
    outline = catalogue.outline
    if (concept := outline.find(term)) is None:
        return {}
    label = partial(local_label, outline.concepts, concept, outline.terms(concept), outline.carried)
    return {code: found for code in SITE_LANGUAGES | outline.snapshot.languages if (found := label(code))}


class LocalTree(VisibleTree):
    """It shares all but its labels with the tree that it is made from."""

    def __init__(self, tree: VisibleTree, code: str) -> None:
        vars(self).update(vars(tree))
        self._tree, self._code, self._nodes = tree, code, Memo(20_000)
        self.languages = [one for one in dict.fromkeys([code, *self.snapshot.languages]) if one != ENGLISH]

    def named(self, search: Callable[[Names], Array]) -> Array:
        known = _names.setdefault(self.concepts, {})
        known |= {code: local_names(self.snapshot, code) for code in self.languages if code not in known}
        terms = np.concatenate([np.empty(0, np.int32), *(search(known[code]) for code in self.languages)])
        concepts = self.concepts.concept_of[terms]
        return np.union1d(super().named(search), concepts[self.exists[concepts]])

    def _label(self, concept: int, terms: list[int]) -> str:
        return local_label(self.concepts, concept, terms, self.carried, self._code) or super()._label(concept, terms)


class LocalHeadings(LocalTree):
    def _label(self, concept: int, terms: list[int]) -> str:
        return super()._label(concept, terms) if self.concepts.seeded(concept) else self._tree._label(concept, terms)


class LocalCatalogue(Catalogue):
    outline: LocalTree

    def lookup(self, phrase: str) -> list[Node]:
        """Where nothing has the name, another form of the word may: `Fahrräder`, `mostem`."""
        found, outline = super().lookup(phrase), self.outline
        for code in outline.languages:
            if not found:
                concepts = outline.named(partial(Names.of_same_stem, text=phrase, spoken=language(code))).tolist()
                found = [outline.node(one) for one in sorted(concepts, key=lambda one: -outline.sets.bounds[one])]
        return found
