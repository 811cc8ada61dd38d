"""`classtag experiments`: repeat the ClassTag paper's experiments."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from pipeline.core.categories import Method
from pipeline.core.errors import ClassTagError
from pipeline.core.folders import data_folder
from pipeline.management.base import ClassTagCommand, progress_bar


class Command(ClassTagCommand):
    help = "Repeat the ClassTag paper's experiments on Wikipedia dumps and on this library, with tables and plots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dumps", nargs="*", metavar="DUMP", help="a dump file, or a wiki's name such as enwiki")
        parser.add_argument("--output", type=Path, default=Path("experiments"), help="the folder for tables and plots")

    def handle(self, *, dumps: list[str], output: Path, **options: Any) -> None:
        from pipeline.classify.tags import classify_tags
        from pipeline.core.shards import on_every_core
        from pipeline.library.loading import load_corpus
        from pipeline.library.stores import tag_model
        from pipeline.models import SiteSettings
        from training.paper_experiments import coverage, experiment_on_articles
        from training.paper_reports import report_articles, report_coverage

        corpus, model = load_corpus(), tag_model(SiteSettings.load().tag_model)
        if not dumps and not corpus.tags:
            raise ClassTagError("There is nothing to experiment on. Name a Wikipedia dump, or import tagged photos.")
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ClassTagError(f"The folder {output} cannot be made: {error.strerror}.") from error
        sections = []
        if dumps:
            with progress_bar("Experimenting") as progress:
                results = experiment_on_articles(
                    dumps, data_folder() / "wikipedia-work", model, on_every_core, progress
                )
            sections += [report_articles(result, output) for result in results]
        if corpus.tags:
            readings, counts = classify_tags(corpus, model, Method.PAPER), corpus.photo_counts.tolist()
            sections.append(report_coverage(coverage(readings, counts), counts, output))
        (output / "report.md").write_text("\n".join(sections), encoding="utf-8")
        self.stdout.write("\n".join(sections))
        self.say(f"The tables and plots are in {output}.")
