"""How long a moderator's key press takes over HTTP: storing the answer, and dealing a card from the changed trees."""

import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library
from benchmarks.tables import print_table

_SIGN_IN = """
from pipeline.models import ApiToken, User
print(ApiToken.issue(user=User.objects.get_or_create(username="benchmark", role="moderator")[0], name="benchmark")[1])
"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--answers", type=int, default=200)
    options = parser.parse_args()
    libraries = (open_library(given, options.work, options.seed) for given in options.libraries)
    rows = [row for library in libraries for row in measure(library, options.answers)]
    print_table(("library", "request", "median, ms", "95th percentile, ms"), rows)


def measure(library: BenchmarkLibrary, answers: int) -> Iterator[tuple[str, str, float, float]]:
    token, times = library.installation.python(_SIGN_IN), defaultdict(list)
    with library.installation.serving() as site:

        def timed(name: str, path: str, body: dict[str, Any] | None = None) -> Any:
            start = time.perf_counter()
            status, reply = site.request(f"/api/moderation/{path}", body, token)
            times[name].append(1000 * (time.perf_counter() - start))
            assert status < 300, reply
            return reply

        cards = timed("first card after start", "queue/?limit=1")["cards"]
        for number in range(answers):
            if not cards:
                break
            verdicts = cards[0]["verdicts"]
            verdict = "related" if number % 2 and "related" in verdicts else verdicts[0]
            given = {"verdict": verdict, "category": cards[0]["category"] or "other"}
            timed("answer", "answers/", cards[0]["question"] | given)
            cards = timed("next card", "queue/?limit=1")["cards"]
        timed("undo them all", "undo/", {"person": "benchmark"})
    for name, taken in times.items():
        yield library.name, name, float(np.median(taken)), float(np.percentile(taken, 95))


if __name__ == "__main__":
    main()
