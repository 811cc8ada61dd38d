"""Decisions, undos, trainings, imports and restarts, in a seeded random order, on a simulated library."""

from random import Random

import pytest

from pipeline.core.categories import Method
from pipeline.importers.options import ImportOptions
from pipeline.index.tree import Tree
from pipeline.library import serving
from pipeline.models import Decision, Run
from pipeline.runs.execute import run_now
from pipeline.runs.options import RestoreOptions, TrainOptions
from pipeline.simulation.community import Community
from tests.moderation.atlas import Hands, visitors_view
from tests.moderation.promises import random_answer, random_edit

STEPS = 70
KEYWORDS = "Places\n\tMoab\n\t\tDelicate Arch\nNature\n\tdeer\n\t\t{roe}\n\theron\n"


def picture(view):
    """All that a visitor can learn of the trees."""
    links = {(parent and parent.id, child, facet, view.size(child.id)) for parent, child, facet in view.links()}
    return links, {(node, tuple(view.terms(node.id))) for node in view.concepts()}


class Moderating:
    def __init__(self, random, hands, folder):
        self.random, self.hands, self.folder = random, hands, folder
        self.promises, self.before = {}, {}  # by decision; the picture before it, until a run comes
        self.log = []

    def decide(self):
        cards = self.hands.get("queue", kind="relation", limit=6).json()["cards"] if self.random.random() < 0.35 else []
        fields, promise = (
            random_answer(self.random, self.random.choice(cards))
            if cards
            else random_edit(self.random, visitors_view())
        )
        before, reply = picture(visitors_view()), self.hands.post("answers" if cards else "edits", **fields)
        self.log.append((fields, reply.status_code))
        assert reply.status_code in (201, 409), reply.json()
        if reply.status_code == 201:
            promise.ends += (reply.json()["term"],)
            self.promises[reply.json()["id"]], self.before[reply.json()["id"]] = promise, before
        else:
            assert picture(visitors_view()) == before

    def undo(self):
        if not self.promises:
            return
        newest = max(self.promises)
        number = self.random.choice([newest, self.random.choice(list(self.promises))])
        undone = [one["id"] for one in self.hands.post("undo", decisions=[number], cascade=True).json()["decisions"]]
        self.log.append(undone)
        for one in undone:
            del self.promises[one]
        if number == newest and number in self.before:
            assert picture(visitors_view()) == self.before[number]
        self.before = {earlier: seen for earlier, seen in self.before.items() if earlier < min(undone)}

    def train(self):
        self.run(Run.Kind.TRAIN, TrainOptions(t=self.random.choice([None, 0.6])))

    def train_as_the_paper_and_restore(self):
        earlier = Run.objects.filter(kind=Run.Kind.TRAIN).first()
        self.run(Run.Kind.TRAIN, TrainOptions(method=Method.PAPER))
        self.check()
        self.run(Run.Kind.RESTORE, RestoreOptions(earlier.pk))

    def import_photos(self):
        path = self.folder / f"{(seed := self.random.randrange(10**6))}.jsonl"
        with path.open("wb") as file:
            Community(40 if self.log else 250, seed).write(file)
        self.run(Run.Kind.IMPORT, ImportOptions(locations=[str(path)]))

    def import_keywords(self):
        (self.folder / "keywords.txt").write_text(KEYWORDS)
        self.run(Run.Kind.IMPORT, ImportOptions(locations=[str(self.folder / "keywords.txt")]))

    def restart(self):
        before = picture(visitors_view())
        serving._ruled.cache_clear()
        serving._follower.cache_clear()
        assert picture(visitors_view()) == before

    def run(self, kind, options):
        self.log.append((kind, options))
        self.before.clear()
        run_now(kind, options)

    def check(self):
        everything = serving.current().tree.catalogue(admin=True)
        for number, promise in self.promises.items():
            ends = set(map(everything.concept, promise.ends))
            later = (
                one for other, one in self.promises.items() if other > number and one.verdict in promise.overruled_by
            )
            overruled = any(ends & set(map(everything.concept, one.ends)) for one in later)
            # The paper's method has no places, dates or headings for a decision to speak of.
            if not overruled and all(map(visitors_view().concept, promise.ends)):
                assert promise.kept(visitors_view()), (number, promise, self.log)
            assert overruled or promise.verdict not in ("move", "correct", "add") or None not in ends, promise


@pytest.mark.parametrize("seed", range(3))
def test_every_standing_decision_holds_and_no_undone_one_leaves_a_trace(seed, moderator, tmp_path):
    random = Random(seed)
    site = Moderating(random, Hands(moderator), tmp_path)
    site.import_photos()
    site.train()
    rare = [site.train, site.train, site.import_photos, site.import_keywords, site.train_as_the_paper_and_restore]
    steps = [*rare, *random.choices([site.decide, site.undo, site.restart], [15, 4, 1], k=STEPS)]
    random.shuffle(steps)
    for step in steps:
        step()
        site.check()
    assert len(site.promises) > 10

    assert site.hands.post("undo", person="moderator").status_code == 200
    assert not Decision.objects.standing().exists()
    served = serving.current()
    untouched = Tree(served.snapshot, imported=serving.current_rulings())
    assert picture(visitors_view()) == picture(untouched.catalogue(admin=False))
