"""The model itself. These run where it has been downloaded, and CI downloads it."""

import os
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command
from PIL import Image
from sklearn.datasets import load_sample_images

from pipeline.index.filters import Looks
from pipeline.knowledge.siglip import SIGLIP, PictureEncoder, TextEncoder
from pipeline.knowledge.transformer import Arithmetic, fastest_arithmetic
from pipeline.library.serving import current
from pipeline.models import Photo
from pipeline.sight.things import question_vector, things

pytestmark = pytest.mark.skipif(not (SIGLIP.find() or os.environ.get("CI")), reason="the model is not downloaded")

REFERENCE = Path(__file__).parent.parent / "stored" / "siglip-reference.npz"


@pytest.mark.parametrize("exact", [True, False], ids=["float32", "fastest"])
def test_our_graph_gives_the_reference_implementations_vectors(exact):
    arithmetic, reference = Arithmetic.FLOAT32 if exact else fastest_arithmetic(), np.load(REFERENCE)
    pictures, texts = PictureEncoder(arithmetic), TextEncoder(arithmetic, shared=True)
    ours = [pictures.encode(Image.fromarray(array))[0] for array in load_sample_images().images]
    ours += map(texts.encode, reference["texts"].tolist())
    cosines = (np.array(ours) * np.concatenate([reference["pictures"], reference["text_vectors"]])).sum(axis=1)
    assert cosines.min() > (0.9999 if exact else 0.98)


def test_the_shipped_vectors_are_this_models():
    encoder = TextEncoder()
    for question, vector in list(zip(things().questions, things().vectors, strict=True))[::200]:
        assert question_vector(encoder, question) @ vector > 0.99


def test_real_photos_are_filed_and_found_by_description(db, tmp_path):
    temple, flower = map(Image.fromarray, load_sample_images().images)
    temple.save(tmp_path / "1.jpg")
    # On its side, as a camera writes it.
    (exif := Image.Exif())[274] = 6
    flower.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "2.jpg", exif=exif)
    call_command("import", str(tmp_path))
    call_command("train", "--pictures")
    catalogue, (first, second) = current().tree.catalogue(False), Photo.objects.order_by("path")
    seen = [{filing.concept.label for filing in catalogue.filings(photo.pk)} for photo in (first, second)]
    assert {"Buildings", "Pagoda"} <= seen[0] and {"Flowers", "Dahlia"} <= seen[1]
    assert not {"Animals", "People", "Food"} & (seen[0] | seen[1])
    for text, found in [("an orange flower", [second.pk]), ("ein chinesischer Tempel", [first.pk]), ("a dog", [])]:
        assert catalogue.select([Looks(text)]).ids().tolist() == found
