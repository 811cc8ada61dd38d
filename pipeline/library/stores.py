"""The derived files in the data folder: each kind is a folder of versions, and each version is immutable."""

import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pipeline.core.folders import data_folder
from pipeline.core.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pipeline.wikipedia.model import TagModel


@dataclass(frozen=True)
class VersionFolder:
    kind: str

    def __getitem__(self, name: str) -> Path:
        return data_folder() / self.kind / name

    @staticmethod
    def new_name() -> str:
        return secrets.token_hex(8)

    def keep_only(self, names: Iterable[str]) -> None:
        """Also clears what killed runs left half written, so call it only while no other run can be writing."""
        for path in set((data_folder() / self.kind).glob("*")) - {self[name] for name in names}:
            shutil.rmtree(path, ignore_errors=True)


SNAPSHOTS = VersionFolder("snapshots")
VOCABULARIES = VersionFolder("vocabularies")
READINGS = VersionFolder("readings")
TAG_MODELS = VersionFolder("tag-models")
SHARDS = VersionFolder("shards")


def stored_vocabulary(name: str) -> Vocabulary | None:
    """None if it is missing or damaged: it can be learned again."""
    try:
        return Vocabulary.load(VOCABULARIES[name])
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def tag_model(name: str) -> "TagModel":
    """The model from the last training on Wikipedia, or the starter."""
    from pipeline.wikipedia.model import TagModel

    folder = TAG_MODELS[name]
    return TagModel.load(folder) if name and folder.exists() else TagModel.starter()
