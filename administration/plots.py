"""A training's report in the shares that its plots draw; all are percentages."""

from dataclasses import dataclass
from math import sqrt

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext

from pipeline.core.categories import facet_of
from pipeline.runs.report import Band, Coverage, TrainingReport, Verdicts

Z_95 = 1.96


@dataclass(frozen=True)
class CoverageBars:
    """Shares of all tag uses, and the lengths of their bars."""

    coverage: Coverage
    ours: float
    wordnet: float
    our_length: float
    wordnet_length: float


@dataclass(frozen=True)
class Total:
    ours: float
    wordnet: float


@dataclass(frozen=True)
class Segment:
    name: str
    title: str
    start: float
    share: float


@dataclass(frozen=True)
class VerdictRow:
    name: str
    relations: str
    segments: list[Segment]


@dataclass(frozen=True)
class Point:
    """A band's precision with its 95% interval. SVG measures from the top, so those are depths below 100%."""

    band: Band
    x: float
    precision: float
    depth: float
    least_depth: float
    most_depth: float


@dataclass(frozen=True)
class Plots:
    uses: Total
    tags: Total
    coverage: list[CoverageBars]
    verdicts: list[VerdictRow]
    points: list[Point]


def of(report: TrainingReport) -> Plots:
    points = [_point(band) for band in report.bands if band.judged]
    return Plots(*_totals(report), _coverage(report), _verdicts(report.verdicts), points)


def _totals(report: TrainingReport) -> tuple[Total, Total]:
    rows = [row for row in report.coverage if facet_of(row.category)]
    uses = (_percent(sum(r.uses for r in rows), report.uses), _percent(sum(r.wordnet_uses for r in rows), report.uses))
    tags = (_percent(sum(r.tags for r in rows), report.tags), _percent(sum(r.wordnet_tags for r in rows), report.tags))
    return Total(*uses), Total(*tags)


def _coverage(report: TrainingReport) -> list[CoverageBars]:
    longest = max(max(row.uses, row.wordnet_uses) for row in report.coverage)
    return [
        CoverageBars(
            row, *(_percent(n, whole) for whole in (report.uses, longest) for n in (row.uses, row.wordnet_uses))
        )
        for row in report.coverage
        if row.uses or row.wordnet_uses
    ]


def _verdicts(verdicts: Verdicts) -> list[VerdictRow]:
    """Table 1 of Schmitz (2006), under a row of our own. His error column takes in inverted relations."""
    rows = [
        _row("Schmitz", f"{intcomma(1200)}+", 51, 21, 5, 23),
        _row("Clough et al.", "105", 15, 10, 0.2, 43),
        _row("Sanderson & Croft", "?", 23, 49, 8, 19),
    ]
    counts = (verdicts.correct, verdicts.related, verdicts.synonym, verdicts.inverted + verdicts.noise)
    if judged := sum(counts):
        rows.insert(
            0, _row(gettext("This library"), intcomma(judged), *(round(100 * count / judged) for count in counts))
        )
    return rows


def _row(name: str, relations: str, *shares: float) -> VerdictRow:
    titles = gettext("Correct"), gettext("Related"), gettext("Same"), gettext("Error")
    columns = list(zip(("correct", "related", "same", "error"), titles, strict=True))
    return VerdictRow(name, relations, [Segment(*columns[n], sum(shares[:n]), share) for n, share in enumerate(shares)])


def _point(band: Band) -> Point:
    """Wilson's interval, which stays sensible for a handful of verdicts."""
    share, weight = band.correct / band.judged, Z_95**2 / band.judged
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    depths = (_percent(1 - value, 1) for value in (share, centre + reach, centre - reach))
    return Point(band, _percent(band.low + band.high, 2), _percent(share, 1), *depths)


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0
