"""What cards of doubtful photos teach about other photos. Needs Django: see `ScratchLibrary.call`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from moderation import deciding, photos
from moderation.context import Context
from moderation.inputs import Answer
from moderation.verdicts import Verdict
from pipeline.core.questions import SCREENFUL, Question, QuestionKind
from pipeline.models import Photo, Run, User
from pipeline.runs.execute import run_now
from pipeline.runs.queue import usual_training
from training.sources import words_shown

ROUNDS = 2  # cards for each word of the labels


class LabelledPhotos:
    """Each word of the labels stands for the concept that it finds. Photos that have no label are left out."""

    def __init__(self, labels: Path) -> None:
        self._user = User.objects.create_user("replay", role=User.Role.MODERATOR)
        shows, catalogue = words_shown(labels), Context(self._user).catalogue
        self._labelled = {pk: shows[key] for pk, key in Photo.objects.values_list("pk", "key") if key in shows}
        self._belong: dict[str, set[int]] = defaultdict(set)
        self._judged: dict[str, set[int]] = defaultdict(set)
        words = set().union(*self._labelled.values())
        terms = {word: found[0].id for word in sorted(words) if (found := catalogue.lookup(word))}
        for pk, shown in self._labelled.items():
            for word in terms.keys() & shown:
                self._belong[terms[word]].add(pk)

    def answer_a_round(self) -> Iterator[int]:
        """One card for each concept that has doubtful photos left. Yields how many each took out."""
        for term in sorted(self._belong):
            context = Context(self._user)
            doubtful = (pk for pk in photos.unchecked(context, context.concept(term)) if pk in self._labelled)
            if shown := list(islice(doubtful, SCREENFUL)):
                wrong = [pk for pk in shown if pk not in self._belong[term]]
                question = Question(QuestionKind.SENSE, term)
                deciding.answer(self._user, Answer(question, Verdict.CHECKED, photos=shown, wrong=wrong))
                self._judged[term].update(shown)
                yield len(wrong)

    def undecided(self) -> str:
        """How many that no card showed are wrongly under a concept, and how many rightly."""
        catalogue, wrong, right = Context(self._user).catalogue, 0, 0
        for term, belong in self._belong.items():
            under = set(catalogue.among(term, self._labelled)) - self._judged[term]
            wrong, right = wrong + len(under - belong), right + len(under & belong)
        return f"{wrong:,} other photos wrongly under a subject, and {right:,} rightly"


def replay(labels: str) -> str:
    library = LabelledPhotos(Path(labels))
    taken_out = [count for _ in range(ROUNDS) for count in library.answer_a_round()]
    answered = f"after {len(taken_out)} cards, which took out {sum(taken_out)} photos: {library.undecided()}"
    run_now(Run.Kind.TRAIN, usual_training())
    return f"{answered}\nafter a training: {library.undecided()}"
