"""A moderator who judges photos as their labels do. Needs Django."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from moderation import deciding, photos
from moderation.context import Context
from moderation.inputs import Answer
from moderation.verdicts import Verdict
from pipeline.core.questions import SCREENFUL, Question, QuestionKind
from pipeline.evaluation.scores import share
from pipeline.models import Photo, Run, User
from pipeline.runs.execute import run_now
from pipeline.runs.queue import usual_training
from training.photo_figures import label_column


class LabelledPhotos:
    """Each word of the labels stands for the concept that it finds. Photos that have no label are left out."""

    def __init__(self, labels: Path) -> None:
        self._user = User.objects.create_user("replay", role=User.Role.MODERATOR)
        shows, catalogue = label_column(labels, "shows"), Context(self._user).catalogue
        self._labelled = {pk: shows[key] for pk, key in Photo.objects.values_list("pk", "key") if key in shows}
        self._belong: dict[str, set[int]] = defaultdict(set)
        self._judged: dict[str, set[int]] = defaultdict(set)
        words = {word for words in self._labelled.values() for word in words.split("|") if word}
        terms = {word: found[0].id for word in sorted(words) if (found := catalogue.lookup(word))}
        for pk, shown in self._labelled.items():
            for word in terms.keys() & shown.split("|"):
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

    def undecided(self) -> tuple[int, int, str]:
        """How many that no card showed are wrongly under a concept, how many rightly, and the precision."""
        catalogue, wrong, right = Context(self._user).catalogue, 0, 0
        for term, belong in self._belong.items():
            under = set(catalogue.among(term, self._labelled)) - self._judged[term]
            wrong, right = wrong + len(under - belong), right + len(under & belong)
        return wrong, right, f"{share(right, wrong + right):.3f}"


def replay(labels: Path, rounds: int) -> Iterator[tuple[object, ...]]:
    library = LabelledPhotos(labels)
    taken_out = [count for _ in range(rounds) for count in library.answer_a_round()]
    yield f"{len(taken_out)} cards have taken out {sum(taken_out)}", *library.undecided()
    run_now(Run.Kind.TRAIN, usual_training())
    yield "and a training has learned from them", *library.undecided()
