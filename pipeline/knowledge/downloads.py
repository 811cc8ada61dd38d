"""Finding a pretrained model on this machine, and downloading it from Hugging Face when an admin asks."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import cache_folder
from pipeline.core.progress import Progress, part, silent
from pipeline.core.reasons import Reason, because, cause_of


@dataclass(frozen=True, eq=False)
class PretrainedModel:
    repository: str
    revision: str  # a commit, so that stored vectors and shipped thresholds always fit the weights
    files: Mapping[str, int]  # each with its size in bytes

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def size(self) -> int:
        return sum(self.files.values())

    @property
    def stated_size(self) -> str:
        return f"{self.size / 1e9:.1f} GB" if self.size >= 1e9 else f"{self.size / 1e6:.0f} MB"

    def find(self) -> Path | None:
        """The folder that holds all its files. `CLASSTAG_MODEL` is that folder, or has one for each model."""
        chosen = _chosen_folder()
        folders = [chosen / self.name, chosen] if chosen else []
        return next((folder for folder in [*folders, self._downloaded] if self._is_in(folder)), None)

    def folder(self) -> Path:
        """Like `find`, for callers that cannot go on without it."""
        if found := self.find():
            return found
        if chosen := _chosen_folder():
            raise ClassTagError(
                because(
                    "CLASSTAG_MODEL names {chosen}, but neither it nor its folder {name} holds whole copies of "
                    "{files} from https://huggingface.co/{repository}.",
                    chosen=str(chosen),
                    name=self.name,
                    files=" and ".join(self.files),
                    repository=self.repository,
                )
            )
        raise ClassTagError(
            because("The model {name} is not on this machine. Train again to download it.", name=self.name)
        )

    def fetch(self, progress: Progress = silent) -> Path:
        """Download it unless it is here. A machine with `CLASSTAG_MODEL` never downloads."""
        if not self.find() and not _chosen_folder():
            self._downloaded.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self._downloaded}.lock"):
                if not self.find():
                    self._download(progress)
        return self.folder()

    @property
    def _downloaded(self) -> Path:
        return cache_folder() / "models" / self.name

    def _is_in(self, folder: Path) -> bool:
        paths = {folder / name: size for name, size in self.files.items()}
        return all(path.is_file() and path.stat().st_size == size for path, size in paths.items())

    def _download(self, progress: Progress) -> None:
        # Its name is fixed, so that the next attempt clears what a killed one left.
        partial = self._downloaded.with_name(f".partial-{self.name}")
        try:
            if shutil.disk_usage(partial.parent).free < self.size:
                raise OSError(
                    because("{folder} has less than {size} free", folder=str(partial.parent), size=self.stated_size)
                )
            done = 0
            for name, size in self.files.items():
                self._download_file(name, partial, part(progress, done / self.size, (done + size) / self.size))
                done += size
            if not self._is_in(partial):
                raise OSError(because("the files that arrived have the wrong size"))
            shutil.rmtree(self._downloaded, ignore_errors=True)
            partial.rename(self._downloaded)
        except ClassTagError:
            raise
        except Exception as error:  # the client has no one type for its own errors and its HTTP library's
            raise ClassTagError(
                because(
                    "The model {repository} could not be downloaded ({cause}). Try again, or copy it into a folder "
                    "and name that in CLASSTAG_MODEL.",
                    repository=self.repository,
                    cause=_first_cause(error),
                )
            ) from error
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def _download_file(self, name: str, folder: Path, progress: Progress) -> None:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils.tqdm import tqdm

        size = self.files[name]

        class Bar(tqdm):
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"disable": True})

            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                progress(min(self.n / size, 1))

        hub = os.environ.get("HF_ENDPOINT")
        hf_hub_download(self.repository, name, revision=self.revision, endpoint=hub, local_dir=folder, tqdm_class=Bar)


def _chosen_folder() -> Path | None:
    chosen = os.environ.get("CLASSTAG_MODEL")
    return Path(chosen).expanduser().resolve() if chosen else None


def _first_cause(error: BaseException) -> Reason:
    while error.__cause__:
        error = error.__cause__
    return cause_of(error).with_texts(lambda text: text.partition("\n")[0] or type(error).__name__)
