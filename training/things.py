"""Makes the vectors of the questions in `pipeline/sight/data/things.txt`. Those that it has already are kept.

python -m training.things
"""

import numpy as np

from pipeline.knowledge.siglip import SIGLIP, TextEncoder, to_bytes
from pipeline.sight.things import QUESTION_VECTORS, question_vector, things


def main() -> None:
    kept = {}
    if QUESTION_VECTORS.exists():
        with np.load(QUESTION_VECTORS) as stored:
            kept = dict(zip(stored["questions"].tolist(), stored["vectors"], strict=True))
    SIGLIP.fetch()
    encoder, questions = TextEncoder(), sorted(set(things().questions))
    vectors = [kept[one] if one in kept else to_bytes(question_vector(encoder, one)) for one in questions]
    np.savez_compressed(QUESTION_VECTORS, questions=questions, vectors=vectors)


if __name__ == "__main__":
    main()
