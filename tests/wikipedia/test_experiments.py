import pytest
from django.core.management import CommandError, call_command
from lxml import etree

from pipeline.core.categories import Category
from pipeline.core.vocabulary import Reading
from tests.wikis import dump, zembla
from training.paper_experiments import coverage


def test_the_command_writes_tables_and_plots(db, tmp_path, capsys):
    (tmp_path / "dump.xml").write_bytes(dump(zembla()))
    (tmp_path / "photos.jsonl").write_text('{"id": "1", "tags": ["dogs", "nyc", "qqqzzz", "2006"]}')
    call_command("import", str(tmp_path / "photos.jsonl"))
    call_command("experiments", str(tmp_path / "dump.xml"), output=tmp_path / "out")
    report = (tmp_path / "out" / "report.md").read_text()
    assert report in capsys.readouterr().out
    assert "| share of tags | 0.500 | 0.750 | +50% |" in " ".join(report.split())
    assert len((tmp_path / "out" / "en-search.md").read_text().splitlines()) == 2 + 6 * 6 * 3
    plots = sorted((tmp_path / "out").glob("*.svg"))
    assert [plot.stem for plot in plots] == ["coverage", "en-threshold-best", "en-threshold-paper"]
    assert all(etree.parse(plot).getroot().tag.endswith("svg") for plot in plots)


def test_it_needs_a_dump_or_a_library(db, tmp_path):
    with pytest.raises(CommandError, match="nothing to experiment on"):
        call_command("experiments", output=tmp_path)


def test_coverage_counts_tags_and_their_uses():
    readings = [
        Reading("paris", "Paris", Category.LOCATION, source="wordnet"),
        Reading("nyc", "NYC", Category.LOCATION, source="wikipedia"),
        Reading("red", "red", Category.OTHER, source="wordnet"),
    ]
    systems = coverage(readings, [5, 3, 9])
    assert [(found.tags.total(), found.uses.total()) for found in systems.values()] == [(1, 5), (2, 8)]
