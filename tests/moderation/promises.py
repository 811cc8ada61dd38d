"""Random decisions, each with what it promises a visitor, in terms that owe nothing to the rulings behind it."""

from collections.abc import Callable
from dataclasses import dataclass

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.terms import tag_of
from pipeline.index.filters import Under

PLACING = {"move", "detach", "correct", "related", "noise", "inverted"}
RESHAPING = {"merge", "synonym", "split", "recategorise"}


@dataclass
class Promise:
    verdict: str
    ends: tuple[str, ...]
    kept: Callable
    overruled_by: set[str]  # later decisions of these kinds, about one of its ends


def under(child, parent, facet):
    def kept(view):
        shown = [view.concept(parent)] if view.concept(parent).offered else []
        return view.is_under(child, parent, facet) and view.path(child, facet)[len(view.path(parent, facet)) :] == shown

    return kept


def apart(child, parent):
    return lambda view: not view.is_under(child, parent)


def in_category(term, category, former):
    def kept(view):
        concept, home = view.concept(term), facet_of(category)
        left = former == home or former not in concept.facets
        return concept.category == category and left and (home is None or home in concept.facets)

    return kept


def random_edit(random, view):
    """The fields to send, and the promise if they are accepted."""
    nodes = sorted((node for node in view.concepts() if node.facets), key=lambda node: node.id)
    # A few concepts get most of the decisions, so that decisions meet.
    busy = sorted(nodes, key=lambda node: -view.size(node.id))[:40] + [n for n in nodes if not view.size(n.id)]
    node, other = (random.choice(random.choice([busy, busy, nodes])) for _ in range(2))
    term, facet = node.id, random.choice(node.facets)
    action = random.choice(
        ["move", "move", "detach", "merge", "split", "recategorise", "rename", "hide", "add", "unfile"]
    )
    match action:
        case "move":
            facet = other.facets[0]
            fields, promise = (
                {"other": other.id, "facet": facet},
                ((term, other.id), under(term, other.id, facet), PLACING | RESHAPING),
            )
        case "detach":
            parent = (view.parent(term, facet) or node).id
            fields, promise = {"facet": facet}, ((term, parent), apart(term, parent), {"split"})
        case "merge":
            fields = {"other": other.id}
            promise = (term, other.id), lambda view: view.concept(term) == view.concept(other.id), {"split"}
        case "split":
            term = random.choice(
                [one.id for one in nodes if len(list(filter(tag_of, view.terms(one.id)))) > 1] or [term]
            )
            leaves = random.choice(view.terms(term))
            stays = next((one for one in view.terms(term) if one != leaves), term)
            fields = {"other": leaves}
            promise = (leaves, stays), lambda view: view.concept(leaves) != view.concept(stays), {"merge", "synonym"}
        case "recategorise":
            category = random.choice([Category.NOISE, Category.LOCATION, Category.ANIMAL, Category.ACT, Category.OTHER])
            fields, promise = (
                {"category": category},
                ((term,), in_category(term, category, node.facets[0]), PLACING | RESHAPING | {"add"}),
            )
        case "rename":
            label = f"Name {random.randrange(10**6)}"
            fields, promise = (
                {"label": label},
                ((term,), lambda view: view.concept(term).label == label, RESHAPING - {"recategorise"} | {"rename"}),
            )
        case "hide":
            fields, promise = {}, ((term,), lambda view: not view.concept(term).offered, RESHAPING - {"recategorise"})
        case "add":
            label = f"Heading {random.randrange(10**6)}"
            fields = {"label": label, "facet": facet}
            promise = (
                (term,),
                lambda view: any(view.is_under(new.id, term, facet) for new in view.lookup(label)),
                PLACING | RESHAPING | {"rename"},
            )
        case _:
            photos = view.select([Under(term)]).ids()[:3].tolist() or [1]
            fields = {"photos": photos}
            promise = (term,), lambda view: not set(photos) & set(view.select([Under(term)]).ids().tolist()), {"split"}
    return {"action": action, "term": term, **fields}, Promise(action, *promise)


def random_answer(random, card):
    question = card["question"]
    # The concepts that the card shows. The question's own parent may have been merged into another.
    child, parent = (card[side]["concept"]["id"] for side in ("subject", "other"))
    facet = Facet(question["facet"])
    verdict = random.choice(["correct", "correct", "related", "noise", "inverted", "synonym"])
    kept, overruled_by = {
        "correct": (under(child, parent, facet), PLACING | RESHAPING),
        "inverted": (under(parent, child, facet), PLACING | RESHAPING),
        "synonym": (lambda view: view.concept(child) == view.concept(parent), {"split"}),
    }.get(verdict, (apart(child, parent), {"split"}))
    return question | {"verdict": verdict}, Promise(verdict, (child, parent), kept, overruled_by)
