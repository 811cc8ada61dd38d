"""Packs Natural Earth's names of countries and regions in other languages: `python -m training.place_labels FOLDER`."""

import lzma
import sys
from pathlib import Path

import msgspec
from rapidfuzz import fuzz

from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.languages.grammar import languages
from pipeline.languages.seed_labels import PLACE_LABELS
from training.geography import read_features

ALIKE = 80  # out of 100; with less, Natural Earth's subdivision is not GeoNames' region


def main(folder: Path) -> None:
    # Outlying territories share their country's code, so the most populous comes last.
    countries = sorted(
        (one.fields for one in read_features(folder, "admin_0_countries_lakes")), key=lambda one: one["pop_est"]
    )
    found = {f"geo:{fields['iso_a2_eh']}": fields for fields in countries}
    for fields in (one.fields for one in read_features(folder, "admin_1_states_provinces_lakes")):
        if (index := gazetteer().areas.get(term := f"geo:{fields['gn_a1_code']}")) is not None:
            usual = squash(gazetteer().place(index).name)
            if any(fuzz.ratio(usual, squash(fields[field] or "")) >= ALIKE for field in ("name", "name_en")):
                found[term] = fields
    labels = {
        term: {code: name for code in languages() if (name := fields.get(f"name_{code}")) and name != fields["name_en"]}
        for term, fields in sorted(found.items())
        if term in gazetteer().areas
    }
    PLACE_LABELS.write_bytes(lzma.compress(msgspec.json.encode(labels)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
