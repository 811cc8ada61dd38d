"""Packs the borders and place names that ClassTag ships: `python -m training.geography --help`."""

import lzma
import zipfile
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import shapefile
import shapely
from numpy.typing import NDArray

from pipeline.knowledge.borders import BORDERS, NAMES, PER_DEGREE
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level

AGREED = 0.8  # the share of a subdivision's towns that one region must hold for the two to be the same
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "pl", "ru", "ja", "ko", "zh", "zht", "ar", "el", "hi")
_POSTAL_CODES = ("US", "CA", "AU")  # the countries whose people write a region as its code


class Feature(NamedTuple):
    fields: dict[str, Any]
    shape: Any


def main() -> None:
    parser = ArgumentParser(description="Pack Natural Earth's borders and place names.")
    parser.add_argument("folder", type=Path, help="holds Natural Earth's 1:10m shapefiles, at any depth")
    folder = parser.parse_args().folder
    countries, subdivisions = (
        read_features(folder, "admin_0_countries_lakes"),
        read_features(folder, "admin_1_states_provinces_lakes"),
    )
    NAMES.write_bytes(lzma.compress(msgspec.json.encode(_other_names(countries, subdivisions))))

    areas, subdivision = shapely.get_parts([feature.shape for feature in subdivisions], return_index=True)
    land = shapely.union_all(shapely.make_valid([feature.shape for feature in countries]))
    frontiers = [feature.shape for feature in read_features(folder, "admin_0_boundary_lines_land")]
    arrays = {
        "areas.terms": np.array(list(_matching_terms(subdivisions)))[subdivision],
        **_packed("areas", areas),
        **_packed("land", [part for part in shapely.get_parts(land) if part.geom_type == "Polygon"]),
        **_packed("frontiers", shapely.get_parts(frontiers)),
    }
    with zipfile.ZipFile(BORDERS, "w", zipfile.ZIP_LZMA) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, array)


def read_features(folder: Path, name: str) -> list[Feature]:
    with shapefile.Reader(next(folder.rglob(f"ne_10m_{name}.shp"))) as reader:
        return [
            Feature({key.lower(): value for key, value in row["properties"].items()}, shapely.geometry.shape(row))
            for row in (each.__geo_interface__ for each in reader.iterShapeRecords())
            if row["geometry"]
        ]


def _other_names(countries: list[Feature], subdivisions: list[Feature]) -> dict[str, list[list[str]]]:
    def called(feature: Feature, *fields: str) -> list[str]:
        forms = [feature.fields[field] for field in (*fields, *(f"name_{code}" for code in _LANGUAGES))]
        return [form for form in forms if form]

    names: dict[str, list[list[str]]] = defaultdict(lambda: [[]])
    # Outlying territories share their country's code, and must not lend it their names.
    for country in sorted(countries, key=lambda feature: feature.fields["pop_est"]):
        names[country.fields["iso_a2_eh"]][0] = called(country, "name_long", "formal_en")
    for subdivision in subdivisions:
        code = subdivision.fields["iso_a2"]
        postal = [subdivision.fields["iso_3166_2"][3:]] if code in _POSTAL_CODES else []
        names[code].append(called(subdivision, "name", "gn_name") + postal)
    # Where Natural Earth divides a country more finely than GeoNames does, it names the larger regions too.
    for code, region in sorted({(each.fields["iso_a2"], each.fields["region"] or "") for each in subdivisions}):
        names[code].append([region])
    return names


def _matching_terms(subdivisions: list[Feature]) -> Iterator[str]:
    """For each subdivision, the region that its towns are in. Where GeoNames divides it further, its country."""
    known = gazetteer()
    towns = np.flatnonzero(known.rows["level"] == Level.TOWN)
    tree = shapely.STRtree(shapely.points(known.rows["lon"][towns], known.rows["lat"][towns]))
    for fields, shape in subdivisions:
        inside = towns[tree.query(shape, "contains")]
        countries = known.above(inside, Level.COUNTRY)
        country = known.areas.get("geo:antarctica" if fields["iso_a2"] == "AQ" else f"geo:{fields['iso_a2']}", -1)
        # A town or two across a border prove nothing, but GeoNames counts overseas territories as countries.
        if country not in countries and len(inside) > (2 if country >= 0 else 0):
            country = int(np.bincount(countries).argmax())
        regions = Counter(known.above(inside[countries == country], Level.REGION).tolist())
        coded = known.areas.get(f"geo:{fields['gn_a1_code']}", -1)
        if coded >= 0 and known.place(coded).parent == country:
            regions[coded] += 1
        region, count = regions.most_common(1)[0] if regions else (country, 0)
        place = region if count >= (AGREED - 0.2 * (region == coded)) * regions.total() else country
        yield known.place(place).term if place >= 0 else ""


def _packed(layer: str, shapes: Any) -> dict[str, NDArray[Any]]:
    _, points, offsets = shapely.to_ragged_array(shapes)
    steps = np.diff(np.round(points * PER_DEGREE).astype(np.int32).T, prepend=0).astype(np.int32, order="C")
    return {f"{layer}.steps": steps} | {f"{layer}.offsets{depth}": each for depth, each in enumerate(offsets)}


if __name__ == "__main__":
    main()
