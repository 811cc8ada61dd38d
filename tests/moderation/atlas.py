"""A small library with a question of every kind, and a moderator's hands on its API."""

from rest_framework.test import APIClient

from pipeline.core.categories import Category, Facet
from pipeline.core.vocabulary import Concept, Merge, Reading
from pipeline.index.filters import Under
from pipeline.library.serving import current
from tests.libraries import vocabulary_of

TREES = {
    Category.LOCATION: [
        "usa > california > yosemite > halfdome",
        "usa > alaska > denali",
        "alaska > moose",
        "usa > oregon",
        "portland",
        "california > hideout",
    ],
    Category.ANIMAL: ["bird > heron", "bird > oiseau", "kestrel", "egret", "aigrette", "dog > poodle"],
}
WAITING = [
    ("bird", "kestrel", 0.6),
    ("oregon", "portland", 0.5),
    ("california", "portland", 0.2),
    ("california", "halfdome", 0.8),
    ("hideout", "portland", 0.9),
]
USES = [
    (20, "moose alaska"),
    (5, "moose"),
    (4, "denali alaska usa"),
    (3, "halfdome yosemite california"),
    (2, "portland oregon"),
    (1, "pdx"),
    (6, "kestrel bird"),
    (2, "heron bird"),
    (1, "herons"),
    (1, "oiseau bird"),
    (2, "egret"),
    (1, "aigrette"),
    (1, "poodle dog"),
    (2, "zumwalt"),
]


def photos():
    public = [{"tags": tags.split(), "owner": f"owner{n % 3}"} for count, tags in USES for n in range(count)]
    secret = {"tags": ["hideout", "california", "moose", "alaska"], "owner": "recluse", "title": "Secret den"}
    return [*public, secret | {"private": True}]


def vocabulary(trees=TREES, waiting=WAITING, synonyms=None):
    merges = [Merge("tag:aigrette", "tag:egret", 0.5, ("One is French for the other",))]
    learned = vocabulary_of(trees, waiting, synonyms or {"portland": ["pdx"], "heron": ["herons"]}, merges)
    learned.readings.append(Reading("zumwalt", "Zumwalt", None, 0.4, reason="It gathers", guess=Category.LOCATION))
    learned.concepts.append(Concept("tag:zumwalt", "Zumwalt", ("tag:zumwalt",)))
    return learned


def relation(text):
    """The fields of the question on "parent > child"."""
    parent, child = text.split(" > ")
    facet = "what" if any(parent in path.split(" > ") for path in TREES[Category.ANIMAL]) else "where"
    return {"kind": "relation", "term": f"tag:{child}", "other": f"tag:{parent}", "facet": facet}


def visitors_view():
    return current().tree.catalogue(False)


def path(tag, facet=Facet.WHERE):
    return " > ".join(node.label for node in visitors_view().path(f"tag:{tag}", facet))


def count(tag):
    return visitors_view().select([Under(f"tag:{tag}")]).count


class Hands:
    def __init__(self, user):
        self.user, self.client = user, APIClient()
        self.client.force_login(user)

    def get(self, name, **query):
        return self.client.get(f"/api/moderation/{name}/", query)

    def post(self, name, **body):
        return self.client.post(f"/api/moderation/{name}/", body, format="json")

    def answer(self, text, verdict, **more):
        return self.post("answers", **relation(text), verdict=verdict, **more)

    def edit(self, action, tag, other=None, **more):
        return self.post(
            "edits", action=action, term=f"tag:{tag}", **({"other": f"tag:{other}"} if other else {}), **more
        )

    def undo(self, *made, **more):
        return self.post("undo", decisions=[response.json()["id"] for response in made], **more)

    def cards(self, **scope):
        return self.get("queue", limit=100, **scope).json()["cards"]

    def queue(self, **scope):
        """Each question in brief, as "parent > child" or as its one tag."""
        ends = ((card["other"], card["subject"]) for card in self.cards(**scope))
        return [" > ".join(side["concept"]["label"].lower() for side in sides if side) for sides in ends]

    def history(self, **query):
        return [decision["summary"] for decision in self.get("decisions", **query).json()["decisions"]]
