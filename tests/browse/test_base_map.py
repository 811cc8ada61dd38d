import io
import re

import lxml.etree
import pytest
from PIL import Image, ImageChops, ImageDraw


def is_water(client, zoom, x, y):
    """At the tile's middle, by the even-odd rule."""
    water = lxml.etree.parse(io.BytesIO(client.get(f"/map/{zoom}/{x}/{y}.svg").content)).getroot()[0]
    drawn = Image.new("1", (1024, 1024), 1)
    for outline in water.get("d").split("M")[2:]:
        numbers, shape = list(map(int, re.findall(r"-?\d+", outline))), Image.new("1", drawn.size)
        ImageDraw.Draw(shape).polygon(numbers, fill=1)
        drawn = ImageChops.logical_xor(drawn, shape)
    return bool(drawn.getpixel((512, 512)))


@pytest.mark.parametrize(
    ("tile", "water"),
    [((4, 8, 7), False), ((4, 6, 6), True), ((10, 69, 454), False), ((10, 263, 358), True), ((10, 518, 352), False)],
    ids=["Cameroon", "Atlantic", "Hawaii", "Lake Superior", "Paris"],
)
def test_land_and_water_are_where_they_belong(client, tile, water):
    assert is_water(client, *tile) == water


def test_there_are_no_tiles_beyond_the_world(client):
    assert [client.get(f"/map/{tile}.svg").status_code for tile in ("1/2/0", "15/0/0")] == [404, 404]


def test_names_suit_the_view(client):
    def first(bounds):
        return client.get("/map/names/", {"bounds": bounds}).json()["places"][0]["name"]

    assert (first("-130,20,-60,55"), first("1,48,4,50")) == ("United States", "Paris")


def test_a_tile_server_can_be_set(client, sample, settings):
    settings.MAP_TILES = "https://tiles.example.org/{z}/{x}/{y}.png"
    assert f'data-tiles="{settings.MAP_TILES}"' in client.get("/photos/?view=map").text
