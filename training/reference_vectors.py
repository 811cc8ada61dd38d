"""Stores what the model's reference implementation gives for a few pictures and texts; the tests hold ours to it.

It needs packages that the product does without, so run it in an environment of its own:

    pip install torch transformers sentencepiece protobuf pillow scikit-learn filelock platformdirs
    python -m training.reference_vectors
"""

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from sklearn.datasets import load_sample_images
from transformers import AutoImageProcessor, AutoModel, AutoTokenizer

from pipeline.knowledge.siglip import SIGLIP, unit

TARGET = Path(__file__).parent.parent / "tests" / "stored" / "siglip-reference.npz"
TEXTS = ["a flower", "Dog on a beach at sunset", "Frauenkirche, Dresden – 歌手!", "word " * 80]


def main() -> None:
    model, processor, tokenizer = (
        kind.from_pretrained(SIGLIP.repository, revision=SIGLIP.revision)
        for kind in (AutoModel, AutoImageProcessor, AutoTokenizer)
    )
    pixels = processor([Image.fromarray(array) for array in load_sample_images().images], return_tensors="pt")
    lower = [text.lower() for text in TEXTS]
    tokens = tokenizer(lower, padding="max_length", truncation=True, max_length=64, return_tensors="pt")
    with torch.no_grad():
        output = model(input_ids=tokens["input_ids"], **pixels)
    pictures, texts = unit(output.image_embeds.numpy()), unit(output.text_embeds.numpy())
    np.savez(TARGET, pictures=pictures, texts=TEXTS, text_vectors=texts)


if __name__ == "__main__":
    main()
