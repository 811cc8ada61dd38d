from random import Random

import pytest

from pipeline.index import bitmaps, build, counting, paging, places, sets, words


@pytest.fixture
def random(request, monkeypatch):
    """Shrinks the sizes at which the index changes its ways, so that small libraries meet all of them."""
    random = Random(request.param)
    monkeypatch.setattr(counting, "_SCAN", random.choice([-100, 8, 1000]))
    large = random.choice([2, 1000])
    monkeypatch.setattr(build, "LARGE", large)
    monkeypatch.setattr(sets, "LARGE", large)
    monkeypatch.setattr(bitmaps, "_SPARSE", 3)
    monkeypatch.setattr(words, "_SEGMENT_BYTES", 300)
    for module, name in ((sets.Subtrees, "rows_at_once"), (places, "_ROWS_AT_ONCE"), (paging, "_WINDOW")):
        monkeypatch.setattr(module, name, 7)
    return random
