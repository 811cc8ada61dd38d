"""The experiments' results as Markdown tables and SVG plots, laid out as in the paper."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import leather

from pipeline.wikipedia.structure import Weighting
from pipeline.wikipedia.svm import PRECISION_FLOORS, HeldOut, ThresholdScore
from training.paper_experiments import (
    CLASS_PRECISION_FLOOR,
    MOST_ARCS,
    PAPER_CATEGORIES,
    ArticleExperiments,
    CoveredShare,
    Trial,
)

_TRIAL_COLUMNS = ("category arcs", "template arcs", "weighting", "precision", "worst class", "recall", "F1")
_MEASURES = ("precision", "recall", "f1", "classified", "ambiguous")


def report_articles(result: ArticleExperiments, folder: Path) -> str:
    """Table 2 and Figures 5 and 6. The whole search goes in a file of its own."""
    whole_search = _table(_TRIAL_COLUMNS, map(_trial_row, result.trials))
    (folder / f"{result.language}-search.md").write_text(whole_search, encoding="utf-8")
    sections = [f"## Arcs and weighting ({result.language})\n", _search_summary(result)]
    for method, held_out in result.held_out.items():
        sections.append(f"## Threshold ({result.language}, method {method})\n")
        sections.append(_thresholds(held_out, folder / f"{result.language}-threshold-{method}.svg"))
    return "\n".join(sections)


def report_coverage(systems: dict[str, CoveredShare], photo_counts: Sequence[int], folder: Path) -> str:
    """Tables 4 and 5."""
    chart = leather.Chart("Tags classified, by category")
    for name, found in reversed(systems.items()):
        chart.add_bars([(found.tags[category], str(category)) for category in reversed(PAPER_CATEGORIES)], name=name)
    chart.to_svg(str(folder / "coverage.svg"))
    before, after = systems.values()
    totals = [
        ("tags", before.tags.total(), after.tags.total(), len(photo_counts)),
        ("tag uses", before.uses.total(), after.uses.total(), sum(photo_counts)),
    ]
    rows = [(str(c), before.tags[c], after.tags[c], _gain(before.tags[c], after.tags[c])) for c in PAPER_CATEGORIES]
    shares = [(f"share of {name}", a / whole, b / whole, _gain(a, b)) for name, a, b, whole in totals]
    table = _table(("", *systems, "gain"), [*rows, *shares])
    return f"## CoveredShare of the library's tags\n\n{table}\n![CoveredShare](coverage.svg)\n"


def _search_summary(result: ArticleExperiments) -> str:
    best, trials = result.winner.variables, {trial.variables: trial for trial in result.trials}
    varied = [
        *(replace(best, category_arcs=arcs) for arcs in range(MOST_ARCS + 1)),
        *(replace(best, template_arcs=arcs) for arcs in range(MOST_ARCS + 1)),
        *(replace(best, weighting=weighting) for weighting in Weighting),
    ]
    passing = sum(trial.worst_class_precision > CLASS_PRECISION_FLOOR for trial in result.trials)
    return (
        f"{passing} of {len(trials)} combinations have a precision above {CLASS_PRECISION_FLOOR} in every class. "
        f"The best has {best.category_arcs} category arcs, {best.template_arcs} template arcs and {best.weighting}; "
        f"each row varies one of them.\n\n{_table(_TRIAL_COLUMNS, [_trial_row(trials[each]) for each in varied])}"
    )


def _thresholds(held_out: HeldOut, plot: Path) -> str:
    outcomes = [held_out.outcome(threshold) for threshold in held_out.thresholds]
    chart = leather.Chart("Held-out articles against the threshold")
    chart.add_y_scale(0, 1)
    for measure in _MEASURES:
        chart.add_line([(outcome.threshold, getattr(outcome, measure)) for outcome in outcomes], name=measure)
    chart.to_svg(str(plot))
    settings = {setting: held_out.tune(setting) for setting in PRECISION_FLOORS}
    rows = [_outcome_row(outcome, settings) for outcome in outcomes if outcome in [*outcomes[::4], *settings.values()]]
    table = _table(("threshold", *_MEASURES, "setting"), rows)
    return f"Held-out articles: {len(held_out.labels):,}.\n\n{table}\n![Threshold]({plot.name})\n"


def _outcome_row(outcome: ThresholdScore, settings: dict[str, ThresholdScore]) -> Sequence[object]:
    chosen_by = ", ".join(setting for setting, chosen in settings.items() if chosen == outcome)
    return [f"{outcome.threshold:.2f}", *(getattr(outcome, measure) for measure in _MEASURES), chosen_by]


def _trial_row(trial: Trial) -> Sequence[object]:
    variables, outcome = trial.variables, trial.outcome
    figures = (outcome.precision, trial.worst_class_precision, outcome.recall, outcome.f1)
    return (variables.category_arcs, variables.template_arcs, variables.weighting, *figures)


def _gain(before: int, after: int) -> str:
    return f"{after / before - 1:+.0%}" if before else ""


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "".join("| " + " | ".join(map(str.ljust, row, widths, strict=False)) + " |\n" for row in cells)
