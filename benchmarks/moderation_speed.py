"""How long a moderator's key press takes over HTTP: storing the answer, and dealing a card from the changed trees."""

import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library
from benchmarks.tables import print_table
from tests.installation import Installation

_SIGN_IN = """
from pipeline.models import ApiToken, User
print(ApiToken.issue(user=User.objects.get_or_create(username="benchmark", role="moderator")[0], name="benchmark")[1])
"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--answers", type=int, default=200)
    parser.add_argument("--keywords", type=int, default=0, help="import a keyword list of this length first")
    options = parser.parse_args()
    libraries = (open_library(given, options.work, options.seed) for given in options.libraries)
    rows = [row for library in libraries for row in measure(library, options.answers, options.keywords)]
    print_table(("library", "request", "median, ms", "95th percentile, ms"), rows)


def keyword_list(length: int) -> str:
    """In Lightroom's format: families of genera of species."""
    return "".join("\t" * ((number % 500 > 0) + (number % 10 > 0)) + f"Taxon {number}\n" for number in range(length))


def measure(library: BenchmarkLibrary, answers: int, keywords: int) -> Iterator[tuple[str, str, float, float]]:
    with library.copy() as installation:
        if keywords:
            (installation.folder / "keywords.txt").write_text(keyword_list(keywords))
            installation.run("import", "keywords.txt")
        for name, taken in _times(installation, answers).items():
            yield library.name, name, float(np.median(taken)), float(np.percentile(taken, 95))


def _times(installation: Installation, answers: int) -> dict[str, list[float]]:
    token, times = installation.python(_SIGN_IN), defaultdict(list)
    installation.environment["CLASSTAG_WEB_WORKERS"] = "1"  # so that the visitor is the one who finds the trees stale
    with installation.serving("--no-worker") as site:

        def timed(name: str, path: str, body: dict[str, Any] | None = None) -> Any:
            start = time.perf_counter()
            status, reply = site.request(f"/api/{path}", body, token if "moderation" in path else "")
            times[name].append(1000 * (time.perf_counter() - start))
            assert status < 300, reply
            return reply

        cards = timed("first card after start", "moderation/queue/?limit=1")["cards"]
        for number in range(answers):
            if not cards:
                break
            verdicts = cards[0]["verdicts"]
            verdict = "related" if number % 2 and "related" in verdicts else verdicts[0]
            given = {"verdict": verdict, "category": cards[0]["category"] or "other", "photos": cards[0]["photos"]}
            timed("answer", "moderation/answers/", cards[0]["question"] | given)
            timed("the next visitor", "browse/")
            timed("the visitor after", "browse/")
            cards = timed("next card", "moderation/queue/?limit=1")["cards"]
        timed("undo them all", "moderation/undo/", {"person": "benchmark"})
    return times


if __name__ == "__main__":
    main()
