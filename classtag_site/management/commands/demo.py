"""`classtag demo`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from classtag_site.management.commands import serve
from pipeline.core.folders import atomic, data_folder
from pipeline.core.shards import on_every_core
from pipeline.importers.options import ImportOptions
from pipeline.management.base import progress_bar
from pipeline.models import Run, SiteSettings
from pipeline.runs import queue

PHOTOS = 2400
PICTURES_A_SHARD = 100


class Command(serve.Command):
    """`classtag_site.cli` gives it a data folder of its own, before the settings are read."""

    help = "Build a simulated library in a folder of its own, and serve it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        serve.add_address(parser)
        parser.add_argument("--photos", type=int, default=PHOTOS, help=f"the size of a new demo (default: {PHOTOS})")

    def prepare(self, options: dict[str, Any]) -> None:
        site = SiteSettings.load()
        if site.vocabulary:
            return
        site.simulated = True
        site.save(update_fields=["simulated"])
        records = data_folder() / "simulated" / "photos.jsonl"
        if not records.exists():
            self.simulate(records.parent, max(options["photos"], 1))
        self.run(Run.Kind.IMPORT, ImportOptions(locations=[str(records)]))
        self.run(Run.Kind.TRAIN, queue.usual_training())

    def simulate(self, target: Path, photos: int) -> None:
        from pipeline.simulation.community import Community
        from pipeline.simulation.pictures import paint_all

        self.say(f"Simulating {photos:,} photos")
        community = Community(photos)
        with atomic(target) as folder, progress_bar("Painting") as progress:
            folder.mkdir()
            with (folder / "photos.jsonl").open("wb") as file:
                community.write(file, pictures=True)
            columns = ["id", "terrain", "season", "light", "subject"]
            shards = [
                {"folder": str(folder), "scenes": batch.select(columns).slice(start, PICTURES_A_SHARD).to_pylist()}
                for batch in community.batches()
                for start in range(0, len(batch), PICTURES_A_SHARD)
            ]
            on_every_core(paint_all, shards, progress)
