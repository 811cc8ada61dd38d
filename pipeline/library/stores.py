"""The derived files in the data folder: each kind is a folder of versions, and each version is immutable."""

from typing import TYPE_CHECKING

import msgspec

from pipeline.core.folders import VersionFolder
from pipeline.core.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pipeline.wikipedia.model import TagModel


SNAPSHOTS = VersionFolder("snapshots")
VOCABULARIES = VersionFolder("vocabularies")
READINGS = VersionFolder("readings")
TAG_MODELS = VersionFolder("tag-models")


def stored_vocabulary(name: str, *parts: str) -> Vocabulary | None:
    """With only these parts, if any are named. None if it is missing or damaged: it can be learned again."""
    try:
        if parts:
            return Vocabulary(**{part: Vocabulary.load_part(VOCABULARIES[name], part) for part in parts})
        return Vocabulary.load(VOCABULARIES[name])
    except OSError, ValueError, msgspec.DecodeError:
        return None


def tag_model(name: str) -> TagModel:
    """The model from the last training on Wikipedia, or the starter."""
    from pipeline.wikipedia.model import TagModel

    folder = TAG_MODELS[name]
    return TagModel.load(folder) if name and folder.exists() else TagModel.starter()
