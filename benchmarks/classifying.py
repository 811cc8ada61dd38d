"""Classifying a library's tags, from a cold start."""

import resource
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Method
from pipeline.wikipedia.model import TagModel
from training.libraries import read_library


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="JSON Lines files")
    parser.add_argument("--photos", type=int, help="use a random sample of this many")
    arguments = parser.parse_args()
    corpus = read_library(arguments.paths)
    if arguments.photos:
        corpus = corpus.subset(np.sort(np.random.default_rng(0).permutation(len(corpus))[: arguments.photos]))

    start = time.process_time()
    classify_tags(corpus, TagModel.starter(), Method.BEST)
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{len(corpus):,} photos, {len(corpus.tags):,} tags: {seconds:.1f} s of CPU, {megabytes:,} MB at the peak")


if __name__ == "__main__":
    main()
