import pytest

from pipeline.index import looks
from pipeline.knowledge import downloads
from pipeline.knowledge.siglip import SIGLIP
from pipeline.runs import pictures
from pipeline.sight import embedding, own_concepts
from tests.sight import painting


@pytest.fixture
def model(db, monkeypatch, tmp_path):
    """The stand-in, in a folder of empty files that have the model's sizes."""
    (folder := tmp_path / "model").mkdir()
    for name, size in SIGLIP.files.items():
        with (folder / name).open("wb") as file:
            file.truncate(size)
    monkeypatch.setenv("CLASSTAG_MODEL", str(folder))
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(embedding, "_encoder", painting.PictureEncoder)
    monkeypatch.setattr(looks, "_vector", painting.text_vector)
    monkeypatch.setattr(painting.PictureEncoder, "calls", 0)
    for module in (pictures, own_concepts):
        monkeypatch.setattr(module, "TextEncoder", painting.TextEncoder)
    return folder


@pytest.fixture
def add(model, tmp_path):
    return lambda *photos: painting.add(tmp_path / "photos", *photos)
