"""Random libraries, rulings and filters, and a reference that judges them photo by photo."""

from calendar import monthrange
from dataclasses import dataclass

import numpy as np

from pipeline.core.categories import Category, Facet
from pipeline.core.records import PhotoRecord
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import tag_of
from pipeline.core.vocabulary import Concept, Relation, Vocabulary
from pipeline.index.attributes import Attribute
from pipeline.index.filters import AnyOf, Area, Dates, Has, Lacking, Not, Only, Tagged, Under, Words

TAGS = [f"t{letter}" for letter in "abcdefghijklmnopqr"]
CATEGORIES = [None, Category.ANIMAL, Category.ANIMAL, Category.LOCATION, Category.TIME, Category.OTHER, Category.NOISE]
SHELVES = {Category.ANIMAL: "shelf:animal", Category.LOCATION: "shelf:location"}
OTHER_TERMS = ["sense:food:ta", "sense:77:ta", "sense:food:tb", "geo:1", "geo:2", "wn:1", *SHELVES.values()]
TERMS = [*(f"tag:{tag}" for tag in TAGS), *OTHER_TERMS, "added:1", "added:2", "tag:vanished"]
DATES = [
    "2014",
    "2014-12-31",
    "2015",
    "2015-01",
    "2015-01-01",
    "2015-02",
    "2015-02-28 23:59:59",
    "2015-12",
    "2016-02-29",
]
LATS, LONS = [-90, -33.3, 0, 45.1, 45.100004, 90], [-180, -179.5, -120.7, 0, 8, 179.5, 180]
OWNERS, LICENSES, WORDS = ["ann", "bo", "cy", "di"], ["CC BY", "CC0"], ["red", "old", "bridge", "fog"]
VALUES = {
    Attribute.OWNER: OWNERS,
    Attribute.LICENSE: LICENSES,
    Attribute.ALBUM: ["Fog", "Best", "Print"],
    Attribute.FOLDER: ["2015", "2015/Rome", "2015/Rome/raw", "scans"],
    Attribute.CAMERA: ["X100", "D70"],
}


@dataclass
class Library:
    photos: list[PhotoRecord]
    vocabulary: Vocabulary
    placements: dict[str, list[int]]
    rulings: list[Ruling]
    approved_only: bool

    def terms_of(self, index):
        placed = {term for term, listed in self.placements.items() if index in listed}
        return placed | {f"tag:{tag}" for tag in self.photos[index].tags if tag not in map(tag_of, placed)}


def random_library(random):
    privacy = random.choice([0, 0.2, 0.7])
    photos = [random_photo(random, privacy) for _ in range(random.choice([1, 5, 20, 60]))]
    placements = {term: [] for term in OTHER_TERMS[:5]}
    for index, one in enumerate(photos):
        for tag, terms in (("ta", OTHER_TERMS[:2]), ("tb", OTHER_TERMS[2:3]), (None, OTHER_TERMS[3:5])):
            if (tag is None or tag in one.tags) and random.random() < 0.4:
                placements[random.choice(terms)].append(index)
    rulings = [_ruling(random) for _ in range(random.choice([0, 3, 12, 40]))]
    return Library(photos, _vocabulary(random), placements, rulings, random.random() < 0.2)


def random_photo(random, privacy):
    placed = random.random() < 0.7
    return PhotoRecord(
        id="",
        tags=random.choices(TAGS, range(len(TAGS), 0, -1), k=random.randrange(6)),
        owner=random.choice(["", *OWNERS]),
        license=random.choice(["", *LICENSES]),
        title=", ".join(random.sample(WORDS, random.randrange(3))).title(),
        description=random.choice(["", *WORDS]),
        taken=random.choice(["", "", *DATES]),
        uploaded=random.choice(["", "2015-03-01", "2020-01-01"]),
        lat=random.choice(LATS) if placed else None,
        lon=random.choice(LONS) if placed else None,
        url=random.choice(["", "https://example.org/a.jpg"]),
        albums=random.sample(VALUES[Attribute.ALBUM], random.choice([0, 0, 1, 2])),
        folders=random.sample(VALUES[Attribute.FOLDER], random.choice([0, 1, 2])),
        camera=random.choice(["", "", *VALUES[Attribute.CAMERA]]),
        file_name=random.choice(["", "bridge_2.jpg"]),
        private=random.random() < privacy,
    )


def _vocabulary(random):
    """Its relations may hold cycles, and give a child several confident parents."""
    terms = [*TERMS[: len(TAGS)], *OTHER_TERMS[:6]]
    random.shuffle(terms)
    concepts = [Concept(term, f"Other {category}", (term,), category, True) for category, term in SHELVES.items()]
    while terms:
        own = tuple(terms.pop() for _ in range(min(random.choice([1, 1, 1, 2, 3]), len(terms))))
        seeded = any(tag_of(term) is None for term in own)
        label = f"Seed {len(concepts)}" if seeded else tag_of(random.choice(own)).upper()
        concepts.append(Concept(own[0], label, own, random.choice(CATEGORIES), seeded))
    relations = [
        Relation(parent.id, child.id, random.choice(list(Facet)), source, 0.7, random.random() < 0.8)
        for source in random.choices(["induced", "wordnet"], k=random.randrange(30))
        for parent, child in [random.sample(concepts, 2)]
    ]
    return Vocabulary(concepts=concepts, relations=relations, shelves=SHELVES)


def _ruling(random):
    action = random.choice([*Action, Action.APPROVE, Action.APPROVE, Action.MERGE, Action.SPLIT])
    term = random.choice(TERMS[-3:-1] if action == Action.ADD else TERMS)
    facet, label = random.choice([None, *Facet]), f"Name {random.randrange(9)}"
    return Ruling(action, term, random.choice(TERMS), facet, random.choice(CATEGORIES), label)


def random_filter(random, depth=0):
    def date():
        return random.choice([0, *(int(text[:10].replace("-", "").ljust(8, "0")) for text in DATES)])

    makers = [
        *[lambda: Under(random.choice(TERMS))] * 4,
        lambda: Only(random.choice(TERMS)),
        lambda: Tagged(random.choice(TAGS).upper()),
        lambda: Dates(date(), date()),
        lambda: Area(random.choice(LONS), random.choice(LATS[:4]), random.choice(LONS), random.choice(LATS[2:])),
        *[lambda: Has(attribute := random.choice(list(VALUES)), random.choice(VALUES[attribute]))] * 3,
        lambda: Words(" ".join(random.sample(WORDS, random.randint(1, 2)))),
        lambda: random.choice(list(Lacking)),
    ]
    if depth < 2:
        makers += [lambda: Not(random_filter(random, depth + 1))] * 3
        makers += [lambda: AnyOf(tuple(random_filter(random, depth + 1) for _ in range(random.randrange(4))))] * 3
    return random.choice(makers)()


class Reference:
    """It takes the tree's shape from the catalogue, and works out every set of photos by itself."""

    def __init__(self, library, catalogue, admin):
        self.library, self.catalogue, self.admin = library, catalogue, admin
        self.visible = [index for index, one in enumerate(library.photos) if admin or not one.private]
        self.terms = {index: library.terms_of(index) for index in self.visible}
        nodes = [node.id for node in catalogue.concepts()]
        self.below = {one: {other for other in nodes if catalogue.is_under(other, one)} for one in nodes}
        for middle in nodes:
            for one in nodes:
                if middle in self.below[one]:
                    self.below[one] |= self.below[middle]

    def select(self, filters):
        return [index for index in self.visible if all(self.passes(index, one) for one in filters)]

    def values(self, index, attribute):
        photo = self.library.photos[index]
        if attribute == Attribute.FOLDER:
            above = {name for name in VALUES[attribute] for own in photo.folders if f"{own}/".startswith(f"{name}/")}
            return above if self.admin else set()
        return set(photo.albums) if attribute == Attribute.ALBUM else {getattr(photo, attribute)} - {""}

    def _is_in(self, index, term, descendants=True):
        node = self.catalogue.concept(term)
        concepts = () if node is None else self.below[node.id] if descendants else {node.id}
        return any(self.catalogue.concept(own).id in concepts for own in self.terms[index])

    def passes(self, index, one):
        photo = self.library.photos[index]
        match one:
            case Under(term) | Only(term):
                return self._is_in(index, term, isinstance(one, Under))
            case Tagged(text):
                return any(self._is_in(index, term) for term in TERMS if tag_of(term) == text.lower())
            case Dates(start, end):
                first, last = _days(int(photo.taken[:10].replace("-", "").ljust(8, "0")))
                return bool(photo.taken) and first >= _days(start)[0] and (not end or last <= _days(end)[1])
            case Area(west, south, east, north):
                if photo.lat is None:
                    return False
                lat, lon = np.float32(min(photo.lat, 89.999992)), np.float32(min(photo.lon, 179.999985))
                return south <= lat < north and (west <= lon < east if west <= east else lon >= west or lon < east)
            case Has(attribute, value):
                return value in self.values(index, attribute)
            case Words(text):
                texts = [photo.title, photo.description, *photo.albums, photo.file_name if self.admin else ""]
                return all(word in " ".join(texts).lower() for word in text.split())
            case AnyOf(filters):
                return any(self.passes(index, option) for option in filters)
            case Not(excluded):
                return not self.passes(index, excluded)
        return {Lacking.DATE: not photo.taken, Lacking.PLACE: photo.lat is None, Lacking.TAGS: not photo.tags}[one]


def _days(date):
    """The first and the last day of a period."""
    year, month, day = date // 10_000, date // 100 % 100, date % 100
    return (year, month or 1, day or 1), (year, month or 12, day or monthrange(year, month or 12)[1])
