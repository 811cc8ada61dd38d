"""Combining filters with and, or and not, in their simplest form."""

from collections.abc import Iterable, Iterator

from pipeline.index.filters import AllOf, AnyOf, Filter, Not

DEEPEST_NESTING = 4


def conjuncts(one: Filter) -> tuple[Filter, ...]:
    return one.filters if isinstance(one, AllOf) else (one,)


def alternatives(one: Filter) -> tuple[Filter, ...]:
    return one.filters if isinstance(one, AnyOf) else (one,)


def all_of(filters: Iterable[Filter]) -> Filter:
    members = tuple(dict.fromkeys(member for one in filters for member in conjuncts(one)))
    return members[0] if len(members) == 1 else AllOf(members)


def any_of(filters: Iterable[Filter]) -> Filter:
    members = tuple(dict.fromkeys(member for one in filters for member in alternatives(one)))
    return members[0] if len(members) == 1 else AnyOf(members)


def negation(one: Filter) -> Filter:
    """Excluded alternatives become a step each, so that each can be dropped alone."""
    match one:
        case Not(excluded):
            return excluded
        case AnyOf(members):
            return all_of(map(negation, members))
    return Not(one)


def leaves(one: Filter) -> Iterator[Filter]:
    """The plain filters that it is made of."""
    match one:
        case Not(excluded):
            yield from leaves(excluded)
        case AnyOf(members) | AllOf(members):
            for member in members:
                yield from leaves(member)
        case _:
            yield one
