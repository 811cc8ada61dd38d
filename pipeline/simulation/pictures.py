"""Painting a photo's scene: sky, terrain in the season's colours, then the subject."""

import tomllib
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from pipeline.core.shards import shard_job

Colour = tuple[int, ...]
# zenith, horizon, sun or moon, and how far the light dims the land
SKIES = {
    "": ("#3f86d4", "#cfe8f7", "#fffbe6", 0.0),
    "clouds": ("#6b93bd", "#e3ebf0", "", 0.05),
    "fog": ("#a9b6bf", "#e9ecec", "", 0.0),
    "sunrise": ("#6f8fcb", "#ffd9b0", "#fff4d6", 0.12),
    "sunset": ("#4b3f87", "#ff9a52", "#ffe9b0", 0.3),
    "night": ("#080e28", "#2a4170", "#f2f0e0", 0.55),
}
# ground, leaves
SEASONS = {
    "spring": ("#7dbb5e", "#eeb3c8"),
    "summer": ("#5a9a48", "#2d6b3c"),
    "autumn": ("#b8873a", "#cf5a24"),
    "winter": ("#eef3f8", "#41605c"),
}
SIZES = [(1280, 854), (1280, 854), (1280, 720), (1120, 840), (768, 1024)]


@shard_job
def paint_all(folder: str, scenes: list[dict[str, Any]]) -> None:
    for scene in scenes:
        picture = paint(scene["id"], scene["terrain"], scene["season"], scene["light"], scene["subject"])
        picture.save(Path(folder) / f"{scene['id']}.jpg", quality=86)


def paint(number: int, terrain: str, season: str, light: str, subject: str) -> Image.Image:
    canvas = _Canvas(Random(number), light)
    ground, leaves = SEASONS[season]
    canvas.sky()
    if terrain in ("mountains", "lake"):
        canvas.ridge("#f2f5fa" if season in ("winter", "spring") else "#77809a", 0.42, 0.24, 0.45, jagged=True)
        canvas.ridge("#4d5c78", 0.56, 0.16, 0.3, jagged=True)
    if terrain in ("lake", "beach"):
        canvas.water(0.62)
        canvas.ridge("#ecd8a6" if terrain == "beach" else ground, 0.94, 0.05, 0)
    elif terrain == "desert":
        for depth, colour in enumerate(("#b5603c", "#d18a4e", "#e7b06e")):
            canvas.ridge(colour, 0.58 + depth * 0.13, 0.09, 0.4 - depth * 0.2, jagged=not depth)
    elif terrain == "city":
        canvas.skyline("#5d7391", 0.5)
        canvas.skyline("#34435c", 0.1)
        canvas.water(0.82)
        canvas.ridge(ground, 0.93, 0.02, 0)
        canvas.trees(leaves, 0.95, 5, 0)
    else:
        for depth in range(terrain == "mountains", 3):
            level, haze = 0.58 + depth * 0.13, 0.5 - depth * 0.25
            canvas.ridge(ground, level, 0.06, haze)
            canvas.trees(leaves, level + 0.07, 30 // (depth + 1) if terrain == "forest" else 4, haze)
    if subject:
        canvas.subject(**_shapes()[subject])
    return canvas.image.reduce(2)  # smooths the edges


@cache
def _shapes() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("shapes.toml").read_text("utf-8"))


def _mix(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


class _Canvas:
    """Positions are shares of the picture's width and height."""

    def __init__(self, random: Random, light: str) -> None:
        self.random, self.light = random, light
        self.width, self.height = random.choice(SIZES)
        zenith, horizon, self.sun, self.dimming = SKIES[light]
        self.zenith = tuple(value + random.randint(-8, 14) for value in ImageColor.getrgb(zenith))
        self.horizon = ImageColor.getrgb(horizon)
        shades = [_mix(self.zenith, self.horizon, min(y / self.height / 0.62, 1)) for y in range(self.height)]
        column = Image.fromarray(np.array(shades, np.uint8)[:, None])
        self.image = column.resize((self.width, self.height), Image.Resampling.NEAREST)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self.sun_x = random.uniform(0.15, 0.85)

    def lit(self, colour: str, haze: float = 0) -> Colour:
        dimmed = _mix(ImageColor.getrgb(colour), _mix(self.zenith, (0, 0, 0), 0.5), self.dimming)
        return _mix(dimmed, self.horizon, min(haze * 1.4 + 0.15, 0.9) if self.light == "fog" else haze * 0.8)

    def blob(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        x, y, across, down = x * self.width, y * self.height, across * self.height, down * self.height
        self.draw.ellipse((x - across, y - down, x + across, y + down), colour)

    def polygon(self, points: list[tuple[float, float]], colour: Colour) -> None:
        self.draw.polygon([(x * self.width, y * self.height) for x, y in points], colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.draw.rectangle((left * self.width, top * self.height, right * self.width, bottom * self.height), colour)

    def sky(self) -> None:
        uniform = self.random.uniform
        for _ in range(90 * (self.light == "night")):
            self.blob(uniform(0, 1), uniform(0, 0.6), 0.002, 0.002, (255, 255, 255, self.random.randint(80, 255)))
        if self.sun:
            y = uniform(0.36, 0.52) if self.light.startswith("sun") else uniform(0.1, 0.22)
            for radius, opacity in ((0.15, 22), (0.1, 36), (0.055, 255)):
                self.blob(self.sun_x, y, radius, radius, (*ImageColor.getrgb(self.sun), opacity))
        for _ in range({"clouds": 7, "night": 0, "fog": 0}.get(self.light, self.random.randint(0, 2))):
            x, y, size = uniform(0, 1), uniform(0.08, 0.38), uniform(0.02, 0.045)
            for dx, dy, across, down in ((0, 0, 3.4, 0.7), (-0.6, -0.5, 1.4, 1.1), (0.7, -0.3, 1.3, 0.9)):
                self.blob(x + dx * size, y + dy * size, across * size, down * size, _mix(self.horizon, (255,) * 3, 0.7))

    def ridge(self, colour: str, level: float, rise: float, haze: float, jagged: bool = False) -> None:
        xs = np.linspace(0, 1, 90)
        waves = [np.sin(xs * self.random.uniform(2, 6) * 2**n + self.random.uniform(0, 7)) for n in range(4)]
        if jagged:
            heights = np.sum([(1 - 2 * abs(wave)) / 2**n for n, wave in enumerate(waves)], axis=0) * 0.55
        else:
            heights = waves[0] * 0.7 + waves[1] * 0.3
        self.polygon([(0, 1), *zip(xs, level - rise * heights, strict=True), (1, 1)], self.lit(colour, haze))

    def water(self, level: float) -> None:
        self.box(0, level, 1, 1, _mix(self.lit("#1f6f9e", 0.1), self.zenith, 0.3))
        for _ in range(40):
            y, x = self.random.uniform(level + 0.01, 1), self.random.gauss(self.sun_x, 0.16)
            self.blob(x, y, self.random.uniform(0.02, 0.09), 0.003, (*self.horizon, 130))

    def trees(self, leaves: str, level: float, count: int, haze: float) -> None:
        for _ in range(count):
            x, size = self.random.random(), self.random.uniform(0.1, 0.18) * (1.3 - haze * 1.4)
            self.box(x - size / 40, level - size / 2, x + size / 40, level, self.lit("#4a3828", haze))
            if self.random.random() < 0.5:
                crown = [(x - size / 4, level - size / 6), (x, level - size * 1.3), (x + size / 4, level - size / 6)]
                self.polygon(crown, self.lit("#24503c", haze))
            else:
                self.blob(x, level - size * 0.62, size * 0.34, size * 0.42, self.lit(leaves, haze))

    def skyline(self, colour: str, haze: float) -> None:
        x = 0.0
        while x < 1:
            width, top = self.random.uniform(0.05, 0.1), self.random.uniform(0.4, 0.72) - haze * 0.3
            self.box(x, top, x + width, 0.83, self.lit(colour, haze))
            for _ in range(0 if haze > 0.3 else 12):
                left, y = x + width * self.random.choice((0.2, 0.45, 0.7)), top + 0.025 * self.random.randint(1, 12)
                self.box(left, y, left + width / 8, y + 0.012, (255, 224, 140, 90 + round(self.dimming * 280)))
            x += width + 0.004

    def subject(self, at: float, size: float, parts: list[str]) -> None:
        scale = size * min(self.height, self.width) * self.random.uniform(0.8, 1.1) / 100
        centre, facing = self.random.uniform(0.35, 0.65) * self.width, self.random.choice((-1, 1))
        for part in parts:
            colour, *numbers = part.split()
            points = (np.array(numbers, float).reshape(-1, 2) - (50, 100)) * (facing * scale, scale)
            points += (centre, at * self.height)
            if len(points) == 2:
                self.draw.ellipse(np.sort(points, axis=0).ravel().tolist(), self.lit(colour))
            else:
                self.draw.polygon(points.ravel().tolist(), self.lit(colour))
