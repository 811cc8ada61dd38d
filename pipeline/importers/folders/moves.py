"""Which earlier statement a picture's new one replaces: the file may have been moved, renamed or retouched."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from pipeline.core.records import description
from pipeline.core.statements import Basis, PictureFile, Statement, steps_of
from pipeline.importers.picture_files import read_picture_file
from pipeline.library import statement_rows
from pipeline.pictures.originals import NoPicture, original_path
from pipeline.pictures.probing import stamp


class Moves:
    def __init__(self) -> None:
        self.replaced: set[tuple[int, str]] = set()  # the addresses of earlier statements

    def follow(
        self, batch: Sequence[Statement], earlier: Mapping[str, Statement]
    ) -> tuple[list[Statement], list[Statement]]:
        """Takes new statements, and by path those last made at their places. Returns what to write and to retract."""
        written, retracted, strangers = list(batch), [], []

        def succeed(new: Statement, old: Statement) -> None:
            new.photo = old.photo
            moved = old.picture.path != new.picture.path
            left_its_sidecar = moved and old.record.private and old.basis in (Basis.SIDECAR, Basis.TAKEOUT)
            new.strayed = new.basis == Basis.PICTURE and (old.strayed or left_its_sidecar)
            new.record.private |= new.strayed
            self.replaced.add(old.address)
            retracted.append(old)

        for new in batch:
            old = earlier.get(new.picture.path)
            if old and old.picture.fingerprint == new.picture.fingerprint:
                succeed(new, old)
            else:
                strangers.append(new)
        left, staying = self._lookalikes(strangers)
        for new in strangers:
            candidates = [old for old in left[new.picture.fingerprint] if old.address not in self.replaced]
            fitting = [old for old in candidates if _may_have_become(old, new)]
            if fitting:
                succeed(new, max(fitting, key=lambda old: (old.record.id == new.record.id, _same_name(old, new))))
        for new in strangers:
            old = earlier.get(new.picture.path)
            if old is None or old.address in self.replaced:
                continue
            # New pixels in a known place are the same photo, retouched; but cameras also reuse their numbers.
            dates = {old.record.taken, new.record.taken} - {""}
            if not new.photo and not (old.withdrawn and len(dates) > 1):
                succeed(new, old)
            else:
                self.replaced.add(old.address)
                retracted.append(old)
                written.append(_displaced(old))
        return written + [old for old in staying if old.address not in self.replaced], retracted

    def _lookalikes(self, batch: Sequence[Statement]) -> tuple[dict[str, list[Statement]], list[Statement]]:
        """By fingerprint, those that have left their places; and those from release 0.1.0 that have not, hashed."""
        stubs = statement_rows.stubs_with("fingerprint", {new.picture.fingerprint for new in batch})
        left, staying = defaultdict(list), []
        for old in statement_rows.whole([stub for stub in stubs if stub.is_file]):
            now = None if old.withdrawn else _as_it_is_now(old.picture)
            if now is None or now.fingerprint != old.picture.fingerprint:
                left[old.picture.fingerprint].append(old)
            elif not old.picture.pixels:
                staying.append(replace(old, picture=replace(old.picture, pixels=now.pixels, header=now.header)))
        return left, staying


def _as_it_is_now(picture: PictureFile) -> PictureFile | None:
    """None if the file has gone. One that cannot be read at the moment is taken to be as it was."""
    path = original_path(picture.path)
    if not path.exists() or path.resolve() != path:
        return None
    with suppress(NoPicture, OSError):
        if not picture.pixels or stamp(path.stat()) != picture.stamp:
            return read_picture_file(picture.path)
    return picture


def _may_have_become(old: Statement, new: Statement) -> bool:
    """It has kept its pixels, its name or its description. What is on an unmounted disk stays private."""
    if old.record.private and not new.record.private and not old.withdrawn:
        folder = original_path(old.picture.path).parent
        if not (folder.is_dir() and any(folder.iterdir())):
            return False
    if old.picture.pixels == new.picture.pixels or _same_name(old, new):
        return True
    return not old.picture.pixels or description(old.record) == description(new.record)


def _same_name(old: Statement, new: Statement) -> bool:
    return steps_of(old.picture.path)[-1] == steps_of(new.picture.path)[-1]


def _displaced(old: Statement) -> Statement:
    """Another picture has its place and its key."""
    record = replace(old.record, id=f"{old.record.id}~{old.photo}")
    return replace(old, record=record, picture=replace(old.picture, path=""), withdrawn=True)
